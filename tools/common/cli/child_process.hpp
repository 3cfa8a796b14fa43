#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>

namespace scenario::cli {

/// A shell command with pipes to its standard input and output. It shares our standard error. It and all that it
/// started are killed when this object goes, or when a signal ends this program.
class ChildProcess {
public:
    /// Throws Error if the shell cannot be started.
    explicit ChildProcess(const std::string& command);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    [[nodiscard]] int from_child() const { return m_from_child; }
    /// It does not block.
    [[nodiscard]] int to_child() const { return m_to_child; }

    struct Ending {
        bool succeeded{};
        std::string how;  ///< Such as "exited with status 1".
    };

    /// Closes its input and waits for it to end. Absent if it has not ended in time.
    [[nodiscard]] std::optional<Ending> finish(std::chrono::duration<double> patience);

private:
    pid_t m_process{};
    int m_from_child{-1};
    int m_to_child{-1};
};

}  // namespace scenario::cli
