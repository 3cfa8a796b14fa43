#pragma once

#include <scenario/quake.hpp>
#include <scenario/quake/damage.hpp>
#include <scenario/town/places.hpp>

#include <atomic>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

namespace scenario::quake {

struct Caption {
    std::string title;
    std::string subtitle;
    std::vector<std::string> notes;
};

/// An SVG map of what one replication did, or of how often each building and road was lost in several.
class DamagePicture {
public:
    /// Both must outlive it.
    DamagePicture(const Town& town, const Occupants& occupants);

    /// It may be called from several threads at once.
    void add(const Damage& damage);
    void write(std::ostream& out, const Caption& caption) const;

private:
    const Town& m_town;
    const Occupants& m_occupants;
    std::atomic<std::uint32_t> m_replications;
    std::vector<std::atomic<std::uint32_t>> m_destroyed;
    std::vector<std::atomic<std::uint32_t>> m_blocked;
    Damage m_first;
};

}  // namespace scenario::quake
