#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <cstddef>

#include "libscenario/pedestrian/journey/servers.hpp"

namespace scenario::journey {

/// How fast a link is, how many it passes, and how many it holds. scenario-crowd(7) gives the sources.
class LinkRules {
public:
    /// The link must outlive it. `door_flow` is that of Forces.
    LinkRules(const Link& link, bool belts_run, double door_flow);

    [[nodiscard]] bool admits(LinkEnd end) const;
    /// In persons a second, both ways together.
    [[nodiscard]] double flow() const { return m_flow; }
    [[nodiscard]] std::size_t storage() const { return m_storage; }
    /// The time on it for someone who steps on at `end` while `others` are on it.
    [[nodiscard]] Seconds seconds(LinkEnd end, double free_speed, std::size_t others) const;

private:
    const Link* m_link;
    bool m_runs;
    double m_flow{};
    std::size_t m_storage{};
};

/// Lets people through no faster than a flow. Those who fit abreast may pass together.
class Turnstile {
public:
    Turnstile(double flow, double width, Seconds time_step);

    [[nodiscard]] bool is_open(Seconds now) const { return m_next <= now; }
    void pass(Seconds now);

private:
    Seconds m_headway;
    Seconds m_credit;  ///< How much idle time it can make up for.
    Seconds m_next{-never};
};

}  // namespace scenario::journey
