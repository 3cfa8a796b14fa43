// The precompiled header: what most folders include, and what takes a second to parse each time.
#pragma once

#include <scenario/airport.hpp>
#include <scenario/crowd.hpp>
#include <scenario/diagnostic.hpp>
#include <scenario/field.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/geometry.hpp>
#include <scenario/layout.hpp>
#include <scenario/random.hpp>
#include <scenario/schedule.hpp>
#include <scenario/statistics.hpp>
#include <scenario/town.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <queue>
#include <ranges>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
