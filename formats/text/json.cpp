#include "formats/text/json.hpp"

#include <fmt/core.h>

#include <optional>
#include <sstream>
#include <unordered_set>
#include <vector>

#include "formats/text/input.hpp"
#include "libscenario/core/words.hpp"

namespace scenario {
namespace {

/// Reads a document without building it, and stops at its first fault or at the value sought.
/// The library's own tree keeps no positions, and takes any depth and any repeated key.
class JsonScan : public nlohmann::json_sax<Json> {
public:
    JsonScan(const Source& source, std::optional<Json::json_pointer> sought)
        : m_source{source}, m_stream{std::string{text_of(source)}}, m_sought{std::move(sought)} {}

    /// False if it stopped early.
    bool run() { return Json::sax_parse(m_stream, this); }
    [[nodiscard]] const std::string& fault() const { return m_fault; }

    [[nodiscard]] Location stop() {
        const auto read = static_cast<std::size_t>(m_stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        const std::string_view before = trim(text_of(m_source).substr(0, read));
        return locate(m_source, before.substr(before.empty() ? 0 : before.size() - 1));
    }

    bool null() override { return value(); }
    bool boolean(bool /*value*/) override { return value(); }
    bool number_integer(number_integer_t /*value*/) override { return value(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return value(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return value(); }
    bool string(string_t& /*value*/) override { return value(); }
    bool binary(binary_t& /*value*/) override { return value(); }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        Level& level = m_levels.back();
        level.key = name;
        if (!level.keys.insert(name).second) {
            m_fault = fmt::format("the key {} is repeated in one object", in_quotes(name));
        } else if (level.keys.size() > most_keys) {
            m_fault = fmt::format("an object has more keys than the limit of {}", most_keys);
        }
        return m_fault.empty();
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
        const std::string_view what = error.what();
        const std::size_t dash = what.find(" - ");
        const std::size_t start = dash == std::string_view::npos ? what.find("] ") + 2 : dash + 3;
        m_fault =
            "this is not valid JSON: " + printable(what.substr(start, what.find("; last read") - start).substr(0, 200));
        return false;
    }

private:
    static constexpr std::size_t deepest = 64;
    static constexpr std::size_t most_keys = 10'000;

    struct Level {
        std::size_t values{};
        std::optional<std::string> key;
        std::unordered_set<std::string> keys;
    };

    bool value() {
        if (!m_levels.empty()) {
            ++m_levels.back().values;
        }
        if (!m_sought) {
            return true;
        }
        Json::json_pointer here;
        for (const auto& level : m_levels) {
            here.push_back(level.key.value_or(std::to_string(level.values - 1)));
        }
        return !(here == *m_sought);
    }

    bool enter() {
        const bool go_on = value();
        m_levels.emplace_back();
        if (m_levels.size() > deepest) {
            m_fault = fmt::format("the JSON is nested deeper than the limit of {}", deepest);
        }
        return go_on && m_fault.empty();
    }

    bool leave() {
        m_levels.pop_back();
        return true;
    }

    const Source& m_source;
    std::istringstream m_stream;
    std::optional<Json::json_pointer> m_sought;
    std::vector<Level> m_levels;
    std::string m_fault;
};

}  // namespace

Json parse_json(const Source& source, std::size_t first_line) {
    if (JsonScan scan{source, std::nullopt}; !scan.run()) {
        Location where = scan.stop();
        where.line += first_line - 1;
        throw Error{where, scan.fault()};
    }
    return Json::parse(text_of(source));
}

Location locate_json(const Source& source, const Json::json_pointer& pointer) {
    JsonScan scan{source, pointer};
    return {source.name, scan.run() ? 1 : scan.stop().line};
}

void check_format_version(const Json& document, int newest, const Location& where) {
    const auto version = document.find("format-version");
    if (version == document.end()) {
        return;
    }
    if (!version->is_number_integer() || *version < 1) {
        throw Error{where,
                    fmt::format("format-version is {}, not a whole number from 1", in_quotes(json_text(*version)))};
    }
    if (*version > newest) {
        throw Error{where,
                    fmt::format("format-version {} is newer than this program reads ({})", version->dump(), newest),
                    "use a newer release of scenario-tools"};
    }
}

std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void write_json(std::ostream& out, const Json& document) {
    out << document.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace scenario
