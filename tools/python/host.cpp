#include "tools/python/host.hpp"

#include <mutex>
#include <utility>

namespace scenario::python {
namespace {

/// A message may quote bytes of a file that are not UTF-8.
py::str python_text(const std::string& text) {
    return py::bytes{text}.attr("decode")("utf-8", "replace");
}

py::object package_messages() {
    return py::module_::import("scenario_tools._messages");
}

class Listener : public Reporter {
public:
    explicit Listener(LongCall& call) : m_call{call} {}

    void report(const Diagnostic& diagnostic) override {
        const std::scoped_lock lock{m_mutex};
        heard += to_string(diagnostic) + "\n";
    }
    void progress(std::string_view /*task*/, double /*done*/) override { m_call.check_signals(); }

    std::string heard;

private:
    LongCall& m_call;
    std::mutex m_mutex;
};

void translate(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const Interrupted&) {
        return;
    } catch (const Error& error) {
        std::string text;
        for (const Diagnostic& diagnostic : error.diagnostics()) {
            text += (text.empty() ? "" : "\n") + to_string(diagnostic);
        }
        const bool is_usage = dynamic_cast<const cli::UsageError*>(&error) != nullptr;
        PyErr_SetObject(package_messages().attr(is_usage ? "UsageError" : "Error").ptr(), python_text(text).ptr());
    }
}

}  // namespace

Claim::Claim(bool& busy) : m_busy{busy} {
    if (std::exchange(m_busy, true)) {
        throw Error{"this object is in use by another call", "give each thread its own"};
    }
}

void LongCall::check_signals() {
    if (!m_interrupted && std::this_thread::get_id() == m_caller && std::chrono::steady_clock::now() >= m_next_check) {
        const py::gil_scoped_acquire lock;
        m_interrupted = PyErr_CheckSignals() != 0;
        m_next_check = std::chrono::steady_clock::now() + interval;
    }
    if (m_interrupted) {
        throw Interrupted{};
    }
}

void configure(cli::Tool& tool, const Arguments& arguments, const std::function<void()>& body) {
    std::string heard;
    {
        LongCall call;
        Listener listener{call};
        tool.run_embedded(arguments, listener, body);
        heard = std::move(listener.heard);
    }
    package_messages().attr("tell")(python_text(heard));
}

}  // namespace scenario::python

PYBIND11_MODULE(_core, module) {
    using namespace scenario::python;
    py::register_local_exception_translator(translate);
    bind_airport(module);
    bind_crowd(module);
}
