#include "tools/common/cli/child_process.hpp"

#include <scenario/diagnostic.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

namespace scenario::cli {
namespace {

// Each child leads a process group, so that what it starts can be killed with it. A terminal's signals do not reach
// such a group, so they are passed on.
std::array<std::atomic<pid_t>, 8> child_groups;
std::array<void (*)(int), NSIG> earlier_handlers;

void replace_child_group(pid_t from, pid_t to) {
    for (auto& slot : child_groups) {
        if (pid_t expected = from; slot.compare_exchange_strong(expected, to)) {
            return;
        }
    }
}

void end_children(int signal) {
    for (const auto& slot : child_groups) {
        if (const pid_t group = slot.load(); group > 0) {
            kill(-group, SIGTERM);
        }
    }
    std::signal(signal, earlier_handlers[signal]);
    std::raise(signal);
}

void pass_on_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const auto earlier = std::signal(signal, SIG_IGN);
        if (earlier != end_children) {
            earlier_handlers[signal] = earlier;
        }
        std::signal(signal, earlier == SIG_IGN ? SIG_IGN : end_children);
    }
}

/// Gives an error number, or 0.
int spawn_shell(pid_t& process, const std::string& command, int input, int output) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    // The signals that our frame ignores must work as usual in the child.
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    sigaddset(&restored, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    std::array<std::string, 3> words{"sh", "-c", command};
    const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
    const int error = posix_spawn(&process, "/bin/sh", &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

}  // namespace

ChildProcess::ChildProcess(const std::string& command) {
    std::array<int, 2> input{-1, -1};
    std::array<int, 2> output{-1, -1};
    const bool piped = pipe2(input.data(), O_CLOEXEC) == 0 && pipe2(output.data(), O_CLOEXEC) == 0;
    const int error = piped ? spawn_shell(m_process, command, input[0], output[1]) : errno;
    close(input[0]);
    close(output[1]);
    if (error != 0) {
        close(input[1]);
        close(output[0]);
        throw Error{fmt::format("cannot start a shell: {}", std::strerror(error))};
    }
    m_to_child = input[1];
    m_from_child = output[0];
    fcntl(m_to_child, F_SETFL, O_NONBLOCK);
    replace_child_group(0, m_process);
    pass_on_signals();
}

ChildProcess::~ChildProcess() {
    kill(-m_process, SIGKILL);
    replace_child_group(m_process, 0);
    waitpid(m_process, nullptr, 0);
    close(m_from_child);
    close(m_to_child);
}

std::optional<ChildProcess::Ending> ChildProcess::finish(std::chrono::duration<double> patience) {
    close(std::exchange(m_to_child, -1));
    const auto start = std::chrono::steady_clock::now();
    do {
        // It stays unreaped until the destructor, so that its number cannot pass to another process.
        siginfo_t ended{};
        if (waitid(P_PID, static_cast<id_t>(m_process), &ended, WEXITED | WNOHANG | WNOWAIT) != 0) {
            break;
        }
        if (ended.si_pid != 0) {
            return ended.si_code == CLD_EXITED
                       ? Ending{ended.si_status == 0, fmt::format("exited with status {}", ended.si_status)}
                       : Ending{false, fmt::format("was killed by signal {}", ended.si_status)};
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    } while (std::chrono::steady_clock::now() - start < patience);
    return std::nullopt;
}

}  // namespace scenario::cli
