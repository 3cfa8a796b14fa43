#include "formats/airport/shares.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "formats/airport/report.hpp"
#include "formats/text/input.hpp"
#include "formats/text/json.hpp"
#include "libscenario/core/words.hpp"

namespace scenario {
namespace {

constexpr std::string_view share_kind = "gatesim-share";
constexpr std::string_view share_end = R"({"end":true})";

Json metric_list(const Metrics& metrics) {
    Json list = Json::array();
    for (const auto& value : metrics.values) {
        list.push_back(value ? Json(*value) : Json{});
    }
    return list;
}

Metrics metrics_from_list(const Json& list) {
    Metrics metrics;
    for (std::size_t metric = 0; metric < metric_names.size(); ++metric) {
        if (!list.at(metric).is_null()) {
            metrics.values[metric] = list.at(metric).get<double>();
        }
    }
    return metrics;
}

class ShareWriter : public StudyWriter {
public:
    ShareWriter(std::ostream& out, const Study& study, const ShareLabel& label)
        : m_out{out}, m_compared{study.compared.has_value()} {
        // Shares of one study agree on all of "study". Files may have other names on other machines.
        const Json header{{"format-version", study_format_version},
                          {"kind", share_kind},
                          {"share", label.shard.number},
                          {"build", label.build},
                          {"schedule", study.schedule},
                          {"compared", study.compared ? Json(*study.compared) : Json{}},
                          {"study",
                           {{"shares", label.shard.count},
                            {"replications", study.replications},
                            {"seed", study.seed},
                            {"model", study.model},
                            {"policy", study.policy},
                            {"format", to_string(study.format)},
                            {"flights", study.flights},
                            {"gates", study.gates},
                            {"inputs", label.inputs}}}};
        m_out << json_text(header) << '\n';
    }

    void add(const DayRecord& day) override {
        Json gates = Json::array();
        for (const GateFigures& gate : day.gates) {
            for (const GateColumn& column : gate_columns) {
                gates.push_back(gate.*column.figure);
            }
        }
        m_out << json_text({{"replication", day.replication},
                            {"metrics", metric_list(day.metrics)},
                            {"difference", m_compared ? metric_list(day.difference) : Json{}},
                            {"gates", std::move(gates)},
                            {"delays", day.delays},
                            {"agent_steps", day.agent_steps},
                            {"text", day.text}})
              << '\n';
    }

    void finish() override { m_out << share_end << '\n'; }

private:
    std::ostream& m_out;
    bool m_compared;
};

struct Share {
    Location where;
    ShareLabel label;
    Study study;
    Json identity;
    std::vector<std::string_view> days;  ///< The lines after the header.

    [[nodiscard]] std::string name() const { return fmt::format("share {}", label.shard.number); }
};

Error damaged_share(const Location& where) {
    return {where, "this line of the share is damaged", "run that share again"};
}

/// A plain conversion would take a negative, fractional or vast number too.
std::uint64_t shared_count(const Json& value, const Location& where) {
    if (!value.is_number_unsigned()) {
        throw damaged_share(where);
    }
    return value.get<std::uint64_t>();
}

Share read_share_header(std::string_view line, const Location& where) {
    const Json header = Json::accept(line) ? parse_json({where.file, std::string{line}}, where.line) : Json{};
    if (!header.is_object() || header.value("kind", Json{}) != Json(share_kind)) {
        throw Error{where, "this is not a share of a study", "gatesim --shard I/N writes one"};
    }
    check_format_version(header, study_format_version, where);
    try {
        const Json& study = header.at("study");
        const auto count = [&](const char* key) { return shared_count(study.at(key), where); };
        const auto format = std::ranges::find(study_format_names, study.at("format").get<std::string>());
        const ShareLabel label{Shard{shared_count(header.at("share"), where), count("shares")},
                               study.at("inputs").get<std::string>(), header.at("build").get<std::string>()};
        Share share{where, label,
                    Study{static_cast<StudyFormat>(format - study_format_names.begin()),
                          header.at("schedule").get<std::string>(), study.at("model").get<std::string>(),
                          study.at("policy").get<std::string>(), std::nullopt, count("seed"), count("replications"),
                          count("flights"), study.at("gates").get<std::vector<std::string>>()},
                    study};
        if (!header.at("compared").is_null()) {
            share.study.compared = header.at("compared").get<std::string>();
        }
        const Shard& shard = share.label.shard;
        if (format == study_format_names.end() || shard.number < 1 || shard.number > shard.count ||
            shard.count > Shard::most || share.study.replications < 1 || share.study.replications > UINT32_MAX) {
            throw damaged_share(where);
        }
        return share;
    } catch (const Json::exception&) {
        throw damaged_share(where);
    }
}

void read_shares(const Source& source, std::vector<Share>& shares) {
    for (Lines lines{source}; lines.next();) {
        if (trim(lines.text()).empty()) {
            continue;
        }
        Share share = read_share_header(lines.text(), {source.name, lines.number()});
        const Shard& shard = share.label.shard;
        const std::size_t days = shard.end(share.study.replications) - shard.begin(share.study.replications);
        while (share.days.size() < days && lines.next()) {
            share.days.push_back(lines.text());
        }
        if (!lines.next() || trim(lines.text()) != share_end) {
            throw Error{share.where, share.name() + " is cut short", "run that share again"};
        }
        shares.push_back(std::move(share));
    }
}

DayRecord read_shared_day(const Share& share, std::size_t index) {
    const Location where{share.where.file, share.where.line + 1 + index};
    const Json line = parse_json({where.file, std::string{share.days[index]}}, where.line);
    try {
        DayRecord day{.replication = shared_count(line.at("replication"), where),
                      .metrics = metrics_from_list(line.at("metrics")),
                      .difference = share.study.compared ? metrics_from_list(line.at("difference")) : Metrics{},
                      .gates = std::vector<GateFigures>(share.study.gates.size()),
                      .agent_steps = shared_count(line.at("agent_steps"), where),
                      .text = line.at("text").get<std::string>()};
        for (std::size_t band = 0; band < day.delays.size(); ++band) {
            day.delays[band] = shared_count(line.at("delays").at(band), where);
        }
        const Json& figures = line.at("gates");
        std::size_t next = 0;
        for (GateFigures& gate : day.gates) {
            for (const GateColumn& column : gate_columns) {
                gate.*column.figure = figures.at(next++).get<double>();
            }
        }
        if (day.replication != share.label.shard.begin(share.study.replications) + index + 1) {
            throw damaged_share(where);
        }
        return day;
    } catch (const Json::exception&) {
        throw damaged_share(where);
    }
}

/// The study that most of the shares belong to decides which are foreign.
void refuse_foreign_shares(const std::vector<Share>& shares) {
    std::map<std::string, std::size_t> votes;
    const Share* usual = &shares.front();
    std::size_t most = 0;
    for (const Share& share : shares) {
        if (const std::size_t count = ++votes[json_text(share.identity)]; count > most) {
            most = count;
            usual = &share;
        }
    }
    for (const Share& share : shares) {
        for (const auto& [key, value] : usual->identity.items()) {
            const Json own = share.identity.value(key, Json{});
            if (own != value) {
                const std::string how = key == "inputs" || key == "gates"
                                            ? "its input files or options differ"
                                            : fmt::format("it has {} {}, not {}", printable(key),
                                                          in_quotes(json_text(own)), in_quotes(json_text(value)));
                throw Error{share.where,
                            fmt::format("{} is of another study than {} in {}: {}", share.name(), usual->name(),
                                        usual->where.file, how),
                            "run every share with the same command, apart from the I of --shard I/N"};
            }
        }
    }
}

/// `shares` are of one study, and in order.
void require_each_share_once(const std::vector<Share>& shares) {
    std::vector<const Share*> found(shares.front().label.shard.count);
    for (const Share& share : shares) {
        if (const Share* earlier = std::exchange(found[share.label.shard.number - 1], &share)) {
            throw Error{share.where, fmt::format("{} is repeated: it is in {} too", share.name(), earlier->where.file),
                        "give each share once"};
        }
    }
    std::vector<std::string> missing;
    for (std::size_t index = 0; index < found.size(); ++index) {
        if (found[index] == nullptr) {
            missing.push_back(std::to_string(index + 1));
        }
    }
    if (!missing.empty()) {
        const bool one = missing.size() == 1;
        throw Error{fmt::format("{} {} of {} {} missing", one ? "share" : "shares", listed(missing, 20), found.size(),
                                one ? "is" : "are"),
                    fmt::format("make it with --shard {}/{}", missing.front(), found.size())};
    }
}

}  // namespace

std::unique_ptr<StudyWriter> make_share_writer(std::ostream& out, const Study& study, const ShareLabel& label) {
    return std::make_unique<ShareWriter>(out, study, label);
}

void merge_shares(std::ostream& out, const std::vector<Source>& sources, std::optional<StudyFormat> format,
                  Reporter& reporter) {
    std::vector<Share> shares;
    for (const Source& source : sources) {
        read_shares(source, shares);
    }
    if (shares.empty()) {
        throw Error{Location{sources.front().name}, "there is no share in it", "gatesim --shard I/N writes one"};
    }
    std::ranges::stable_sort(shares, {}, [](const Share& share) { return share.label.shard.number; });
    refuse_foreign_shares(shares);
    require_each_share_once(shares);
    const Share& first = shares.front();
    const auto other_build = [&](const Share& share) { return share.label.build != first.label.build; };
    if (const auto odd = std::ranges::find_if(shares, other_build); odd != shares.end()) {
        reporter.warn(odd->where,
                      fmt::format("{} comes from another build than {}: {}, not {}", odd->name(), first.name(),
                                  in_quotes(odd->label.build), in_quotes(first.label.build)),
                      "the result may differ from that of one run");
    }

    Study study = first.study;
    study.format = format.value_or(study.format);
    if (study.format != first.study.format && study.format != StudyFormat::report &&
        study.format != StudyFormat::days) {
        throw Error{first.where,
                    fmt::format("these shares were made for --format {}, and do not hold what {} needs",
                                to_string(first.study.format), to_string(study.format)),
                    fmt::format("run them with --format {}", to_string(study.format))};
    }
    const auto writer = make_study_writer(out, study);
    for (const Share& share : shares) {
        for (std::size_t index = 0; index < share.days.size(); ++index) {
            writer->add(read_shared_day(share, index));
        }
    }
    writer->finish();
}

}  // namespace scenario
