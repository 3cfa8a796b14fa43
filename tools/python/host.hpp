#pragma once

#include <scenario/diagnostic.hpp>

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "tools/common/cli/tool.hpp"

// What the bindings need from the interpreter that hosts them.

namespace scenario::python {

namespace py = pybind11;

using Arguments = std::vector<std::string>;
template <typename Value>
using Array = py::array_t<Value, py::array::c_style>;

/// Thrown once Python's own exception, such as KeyboardInterrupt, has been set.
class Interrupted : public std::exception {};

/// Keeps other threads from an object for one call. Make and destroy it under the interpreter's lock.
class Claim {
public:
    /// Throws Error if another call has the object.
    explicit Claim(bool& busy);
    ~Claim() { m_busy = false; }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;

private:
    bool& m_busy;
};

/// Work without the interpreter's lock.
class LongCall {
public:
    /// Throws Interrupted after Ctrl-C. Any thread of the call may ask, and often.
    void check_signals();

private:
    static constexpr std::chrono::milliseconds interval{50};

    py::gil_scoped_release m_release;
    std::thread::id m_caller{std::this_thread::get_id()};
    std::chrono::steady_clock::time_point m_next_check{std::chrono::steady_clock::now() + interval};
    std::atomic<bool> m_interrupted;
};

/// Parses a command line and runs `body` as a long call. The tool's warnings and notes go to the package's `tell`.
void configure(cli::Tool& tool, const Arguments& arguments, const std::function<void()>& body);

void bind_airport(py::module_& module);
void bind_crowd(py::module_& module);

}  // namespace scenario::python
