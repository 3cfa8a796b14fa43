#include "tools/common/study_options/digest.hpp"

#include <scenario/random.hpp>

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <set>

#include "formats/io/table/table.hpp"
#include "formats/io/text/checksums.hpp"

namespace scenario::cli {
namespace {

/// The version, and where the system tells a program its own file, a checksum of that.
std::string build_name() {
    constexpr const char* own_file = "/proc/self/exe";
    if (!std::filesystem::exists(own_file)) {
        return std::string{version()};
    }
    return fmt::format("{} {:016x}", version(), input_checksum(own_file));
}

/// A shard states the first three itself, and the others change no result.
bool is_left_out(std::string_view option) {
    return is_one_of(option, {"replications", "seed", "format", "shard", "output", "quiet", "threads", "progress",
                              "no-progress", "policy-timeout"});
}

}  // namespace

study::Digest digest_of(const Tool& tool) {
    std::map<std::string, std::uint64_t> by_name;
    std::set<std::uint64_t> checksums;
    for (const std::string& name : tool.inputs()) {
        checksums.insert(by_name[name == "<stdin>" ? "-" : name] = input_checksum(name));
    }
    Random all{0, "inputs"};
    for (const std::uint64_t checksum : checksums) {
        all = all.fork(checksum);
    }
    study::Digest digest{.inputs = fmt::format("{:016x}", all()), .build = build_name()};
    for (const auto& [label, values] : tool.given_options()) {
        if (is_left_out(label.name)) {
            continue;
        }
        const bool takes_path = label.value.ends_with("FILE") || label.value == "DIR" || label.value == "CSV";
        std::string& text = digest.options[label.name];
        for (const std::string& value : values) {
            text += text.empty() ? "" : "\n";
            if (std::error_code absent; takes_path && by_name.contains(value)) {
                text += fmt::format("{:016x}", by_name.at(value));
            } else if (!takes_path || !std::filesystem::is_directory(value, absent)) {
                text += value;
            }
        }
    }
    return digest;
}

}  // namespace scenario::cli
