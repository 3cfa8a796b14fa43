#include <boost/algorithm/string/replace.hpp>

#include <algorithm>

#include "formats/io/text/escape.hpp"
#include "formats/io/text/print.hpp"
#include "formats/io/xml/xml.hpp"
#include "formats/town/rescue/scenario_parts.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

constexpr std::string_view scenario_space = "urn:roborescue:map:scenario";
constexpr std::string_view person_space = "urn:x-mapdata:person";
constexpr XmlName location_attribute{scenario_space, "location"};

// A name outside the scenario's own namespace is kept as {URI}name.

std::string kept_name(const XmlName& name) {
    return name.space == scenario_space ? std::string{name.local} : fmt::format("{{{}}}{}", name.space, name.local);
}

/// The name as a tag spells it. A foreign one gets `prefix`, which is added to `declarations`.
std::string spelt_name(const std::string& name, std::string_view prefix, std::string& declarations) {
    const std::size_t brace = name.rfind('}');
    if (brace == std::string::npos) {
        return "scenario:" + name;
    }
    const std::string space = name.substr(1, brace - 1);
    if (space.empty() || space == "http://www.w3.org/XML/1998/namespace") {
        return (space.empty() ? "" : "xml:") + name.substr(brace + 1);
    }
    declarations += fmt::format(" xmlns:{}=\"{}\"", prefix, xml_text(space));
    return fmt::format("{}:{}", prefix, name.substr(brace + 1));
}

Fixture fixture_of(const XmlTag& tag) {
    Fixture fixture{.kind = Fixture::Kind::other, .place = -1, .element = kept_name(tag.name)};
    if (const auto* names = std::ranges::find(fixture_names, fixture.element, &FixtureNames::xml);
        names != fixture_names.end()) {
        fixture.kind = names->kind;
    }
    if (fixture.kind != Fixture::Kind::other || is_hydrant_or_gas_station(fixture) || tag.find(location_attribute)) {
        fixture.place = tag.integer(location_attribute);
    }
    for (const auto& [name, value] : tag.attributes) {
        if (name != location_attribute) {
            fixture.attributes.push_back({kept_name(name), std::string{value}});
        }
    }
    return fixture;
}

void write_xml_comments(std::ostream& out, const std::vector<std::string>& comments) {
    for (const auto& comment : comments) {
        std::string text = xml_characters(comment);
        while (text.find("--") != std::string::npos) {
            boost::replace_all(text, "--", "- -");
        }
        print(out, "  <!-- {} -->\n", text);
    }
}

void write_xml_fixture(std::ostream& out, const Fixture& fixture) {
    const bool is_other = fixture.kind == Fixture::Kind::other;
    const std::string element =
        is_other ? fixture.element : std::string{fixture_names.at(static_cast<std::size_t>(fixture.kind)).xml};
    if (element.empty()) {
        return;
    }
    write_xml_comments(out, fixture.comments);
    if (fixture.made_up) {
        print(out, "  <!-- {} -->\n", made_up_comment(fixture.kind));
    }
    std::string declarations;
    out << "  <" << spelt_name(element, "e", declarations);
    if (fixture.place >= 0) {
        print(out, " scenario:location=\"{}\"", fixture.place);
    }
    std::size_t number = 0;
    for (const auto& [name, value] : fixture.attributes) {
        print(out, " {}=\"{}\"", spelt_name(name, fmt::format("a{}", number++), declarations), xml_text(value));
    }
    out << declarations << "/>\n";
}

}  // namespace

void read_scenario_xml(const Source& source, ScenarioCollector& collector) {
    const auto open = [&](const XmlTag& tag) {
        if (tag.depth > 1) {
            throw Error{tag.where, fmt::format("{} stands inside another entry", in_quotes(tag.name.local)),
                        "each entry is an empty element directly under the root"};
        }
        if (tag.name == XmlName{scenario_space, "civilian"}) {
            Civilian civilian{tag.integer(location_attribute)};
            set_person(civilian, tag.find({person_space, "gender"}).value_or(""),
                       tag.find({person_space, "age"}).value_or(""), tag.where);
            collector.add(civilian, tag.where);
        } else if (tag.depth == 1) {
            collector.add(fixture_of(tag), tag.where);
        }
    };
    read_xml(source, {scenario_space, "scenario"},
             {.open = open, .comment = [&](std::string_view text) { collector.comment(text); }});
}

void write_scenario_xml(std::ostream& out, const Scenario& scenario, const std::vector<std::string>& head) {
    print(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<scenario:scenario xmlns:scenario=\"{}\" xmlns:p=\"{}\">\n",
          scenario_space, person_space);
    write_xml_comments(out, head);
    for (const auto& fixture : scenario.fixtures) {
        write_xml_fixture(out, fixture);
    }
    write_xml_comments(out, scenario.comments);
    for (const auto& civilian : scenario.civilians) {
        if (civilian.age == Civilian::unknown_age) {
            print(out, "  <scenario:civilian scenario:location=\"{}\"/>\n", civilian.place);
        } else {
            print(out, "  <scenario:civilian scenario:location=\"{}\" p:gender=\"{}\" p:age=\"{}\"/>\n", civilian.place,
                  static_cast<int>(civilian.gender), int{civilian.age});
        }
    }
    out << "</scenario:scenario>\n";
}

}  // namespace scenario
