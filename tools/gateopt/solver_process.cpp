#include "tools/gateopt/solver_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <string>
#include <utility>

#include "libscenario/airport/assignment/cbc/cbc.hpp"

// The child sends doubles: 1 and then a bound, or 0 and then the values of a solution.

namespace scenario::gateopt {
namespace {

[[noreturn]] void serve_as_child(const assignment::IntegerProgram& program, double seconds, int pipe_end) {
    // The parent's handlers would delete its unfinished outputs.
    std::signal(SIGINT, SIG_IGN);
    for (const int signal : {SIGTERM, SIGHUP, SIGPIPE, SIGALRM}) {
        std::signal(signal, SIG_DFL);
    }
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    alarm(static_cast<unsigned>(seconds) + 10);
    const int nowhere = open("/dev/null", O_RDWR);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        dup2(nowhere, stream);
    }
    FILE* const out = fdopen(pipe_end, "w");
    const auto send = [&](bool is_bound, std::span<const double> values) {
        const double kind = is_bound ? 1 : 0;
        std::fwrite(&kind, sizeof kind, 1, out);
        std::fwrite(values.data(), sizeof(double), values.size(), out);
        std::fflush(out);
    };
    try {
        assignment::solve_with_cbc(program, seconds,
                                   {.bound = [&](double bound) { send(true, {&bound, 1}); },
                                    .solution = [&](std::span<const double> values) { send(false, values); }});
    } catch (...) {
        _exit(1);
    }
    _exit(0);
}

class SolverProcess {
public:
    SolverProcess(const assignment::IntegerProgram& program, double seconds) : m_variables{program.variables.size()} {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0) {
            throw start_error();
        }
        m_id = fork();
        if (m_id == 0) {
            close(ends[0]);
            serve_as_child(program, seconds, ends[1]);
        }
        if (m_id < 0) {
            throw start_error();
        }
        close(ends[1]);
        m_pipe = ends[0];
    }

    ~SolverProcess() {
        if (m_id > 0) {
            kill(m_id, SIGKILL);
            waitpid(m_id, nullptr, 0);
        }
        close(m_pipe);
    }

    SolverProcess(const SolverProcess&) = delete;
    SolverProcess& operator=(const SolverProcess&) = delete;

    /// Passes on what comes within a moment. False once the child has ended.
    bool listen(const assignment::ProgramListener& listener) {
        constexpr int moment_ms = 20;
        if (pollfd ready{m_pipe, POLLIN, 0}; poll(&ready, 1, moment_ms) <= 0) {
            return true;
        }
        std::array<char, 65536> piece{};
        const ssize_t size = read(m_pipe, piece.data(), piece.size());
        if (size <= 0) {
            return size < 0 && errno == EINTR;
        }
        m_received.append(piece.data(), static_cast<std::size_t>(size));
        while (deliver(listener)) {
        }
        return true;
    }

    /// For a child that has ended.
    bool succeeded() {
        int status = 0;
        waitpid(std::exchange(m_id, 0), &status, 0);
        return status == 0;
    }

private:
    static Error start_error() { return Error{fmt::format("cannot start the solver: {}", std::strerror(errno))}; }

    bool deliver(const assignment::ProgramListener& listener) {
        double is_bound = 0;
        if (m_received.size() < sizeof is_bound) {
            return false;
        }
        std::memcpy(&is_bound, m_received.data(), sizeof is_bound);
        const std::size_t count = is_bound != 0 ? 1 : m_variables;
        if (m_received.size() < (1 + count) * sizeof(double)) {
            return false;
        }
        std::vector<double> values(count);
        std::memcpy(values.data(), m_received.data() + sizeof is_bound, count * sizeof(double));
        m_received.erase(0, (1 + count) * sizeof(double));
        if (is_bound != 0) {
            listener.bound(values.front());
        } else {
            listener.solution(values);
        }
        return true;
    }

    std::size_t m_variables;
    pid_t m_id{};
    int m_pipe{-1};
    std::string m_received;
};

}  // namespace

assignment::ProgramSolver cbc_until(const Deadline& deadline, Reporter& reporter) {
    return [&](const assignment::IntegerProgram& program, double share, const assignment::ProgramListener& listener) {
        const double left = deadline.seconds_left();
        if (left <= 0) {
            return;
        }
        SolverProcess child{program, left * share};
        while (deadline.seconds_left() > left * (1 - share)) {
            reporter.progress("proving", deadline.share_spent());
            if (!child.listen(listener)) {
                if (!child.succeeded()) {
                    reporter.warn({}, "the solver CBC failed, perhaps for lack of memory",
                                  "the best plan so far stands");
                }
                return;
            }
        }
    };
}

}  // namespace scenario::gateopt
