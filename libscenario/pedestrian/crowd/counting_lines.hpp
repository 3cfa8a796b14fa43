#pragma once

#include <scenario/crowd.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace scenario::crowd {

struct CountingLine {
    std::string name;
    Segment line;
    LevelIndex level{};
};

/// Each person counts once at most, at their last crossing. Someone who crosses and comes back does not count.
struct LineCount {
    std::size_t forward{};  ///< To the side where cross(to - from, point - from) < 0.
    std::size_t backward{};
    std::optional<double> first;
    std::optional<double> last;

    [[nodiscard]] std::size_t people() const { return forward + backward; }
    /// Persons a second, from the first to the last. Absent for fewer than two.
    [[nodiscard]] std::optional<double> flow() const {
        return last > first ? std::optional{static_cast<double>(people() - 1) / (*last - *first)} : std::nullopt;
    }
};

class LineCounter {
public:
    /// The lines must outlive it.
    LineCounter(const std::vector<CountingLine>& lines, double time_step) : m_lines{lines}, m_time_step{time_step} {}

    /// Call it after every step.
    void observe(const PeopleInside& crowd);
    /// Adds the last step of those who arrived, and gives the count of each line.
    [[nodiscard]] std::vector<LineCount> finish(const RunResult& result);

private:
    struct Crossing {
        std::size_t line{};
        AgentId person{};
        int direction{};
        double time{};
    };

    void move(AgentId person, Point to, LevelIndex level, double time);

    const std::vector<CountingLine>& m_lines;
    double m_time_step;
    std::vector<std::optional<Point>> m_positions;
    std::vector<Crossing> m_crossings;
};

}  // namespace scenario::crowd
