#include "tools/simview/playback/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/simview/playback/compact.hpp"

namespace scenario::view {

void Timeline::set_header(ParsedHeader header) {
    const std::scoped_lock lock{m_mutex};
    m_header = std::make_shared<const ParsedHeader>(std::move(header));
}

void Timeline::add(std::string_view line, ParsedFrame frame, double seconds) {
    if (status().frames == most_frames || m_spool.stored_bytes() > most_stored_bytes) {
        throw Error{fmt::format("the stream is longer than the limit of {} frames, or {} GiB when compressed",
                                most_frames, most_stored_bytes >> 30U),
                    "write fewer frames for each simulated second"};
    }
    Entry added{.sample = {seconds, frame.people, frame.total_delay_minutes}, .json = m_spool.append(line)};
    added.compact = m_spool.append(encode_compact(std::move(frame), seconds));
    const std::scoped_lock lock{m_mutex};
    m_entries.push_back(added);
    ++m_status.frames;
}

void Timeline::add_fault(const std::string& message) {
    const std::scoped_lock lock{m_mutex};
    if (m_status.faults++ == 0) {
        m_status.first_fault = message;
    }
}

void Timeline::set_complete() {
    const std::scoped_lock lock{m_mutex};
    m_status.complete = true;
}

std::shared_ptr<const ParsedHeader> Timeline::header() const {
    const std::scoped_lock lock{m_mutex};
    return m_header;
}

Timeline::Status Timeline::status() const {
    const std::scoped_lock lock{m_mutex};
    return m_status;
}

std::vector<Timeline::Sample> Timeline::samples(std::size_t most) const {
    const std::scoped_lock lock{m_mutex};
    std::vector<Sample> samples(std::min(most, m_entries.size()));
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = m_entries[i == 0 ? 0 : i * (m_entries.size() - 1) / (samples.size() - 1)].sample;
    }
    return samples;
}

Timeline::Entry Timeline::entry(std::size_t index) const {
    const std::scoped_lock lock{m_mutex};
    return m_entries.at(index);
}

double Timeline::seconds(std::size_t index) const {
    return entry(index).sample.seconds;
}

std::string Timeline::read(std::size_t index, Encoding encoding) const {
    const Entry found = entry(index);
    return m_spool.read(encoding == Encoding::json ? found.json : found.compact);
}

std::size_t Timeline::count_until(double seconds) const {
    const auto is_until = [seconds](const Entry& candidate) { return candidate.sample.seconds <= seconds; };
    return static_cast<std::size_t>(std::ranges::partition_point(m_entries, is_until) - m_entries.begin());
}

std::size_t Timeline::index_at(double seconds) const {
    const std::scoped_lock lock{m_mutex};
    return std::max<std::size_t>(count_until(seconds), 1) - 1;
}

std::size_t Timeline::index_after(double seconds) const {
    const std::scoped_lock lock{m_mutex};
    return std::min(count_until(seconds), m_entries.size() - 1);
}

}  // namespace scenario::view
