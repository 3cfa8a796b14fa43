// The precompiled header of the unit tests.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "tools/cmake/common.hpp"
