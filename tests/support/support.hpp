#pragma once

#include <scenario/diagnostic.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

namespace scenario::test {

inline std::filesystem::path path_under(const char* variable, const std::string& name) {
    const char* folder = std::getenv(variable);
    return std::filesystem::path{folder != nullptr ? folder : "."} / name;
}

/// A file of the project.
inline std::filesystem::path source_path(const std::string& name) {
    return path_under("SCENARIO_SOURCE", name);
}

/// A file of the real data. Skip the test if it does not exist.
inline std::filesystem::path data_path(const std::string& name) {
    return path_under("SCENARIO_DATA", name);
}

/// The message of the Error that `action` throws.
template <typename Action>
std::string error_of(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was refused";
}

/// Keeps what it is told.
struct Recorder : Reporter {
    void report(const Diagnostic& diagnostic) override { messages.push_back(to_string(diagnostic)); }

    std::vector<std::string> messages;
};

}  // namespace scenario::test
