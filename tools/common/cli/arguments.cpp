// The part of Tool that reads the command line and writes --help, on Boost.ProgramOptions.

#include <fmt/core.h>
#include <boost/program_options.hpp>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "libscenario/base/core/words.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::cli {
namespace {

namespace po = boost::program_options;

/// Reads `-word` and `-word=value` as long options, known or not, so that a misspelt one is never taken for a short
/// option with its value attached.
std::vector<po::option> one_dash_long_option(std::vector<std::string>& arguments) {
    const std::string word = arguments.front();
    if (word.size() <= 2 || word[0] != '-' || std::isalpha(static_cast<unsigned char>(word[1])) == 0) {
        return {};
    }
    arguments.erase(arguments.begin());
    const std::size_t equals = word.find('=');
    po::option option;
    option.string_key = word.substr(1, equals == std::string::npos ? equals : equals - 1);
    option.original_tokens = {word};
    if (equals != std::string::npos) {
        option.value = {word.substr(equals + 1)};
    }
    return {option};
}

void describe(po::options_description& options, const Label& label) {
    const bool has_short_name = label.name == "output" || label.name == "quiet" || label.name == "help";
    const std::string names = has_short_name ? fmt::format("{},{}", label.name, label.name.front()) : label.name;
    if (label.value.empty()) {
        options.add_options()(names.c_str(), label.help.c_str());
    } else {
        options.add_options()(names.c_str(), po::value<std::string>()->value_name(label.value), label.help.c_str());
    }
}

}  // namespace

void Tool::parse(const std::vector<std::string>& arguments) {
    namespace style = po::command_line_style;
    po::options_description options;
    std::vector<std::string> names;
    for (const auto& option : m_options) {
        describe(options, option.label);
        names.push_back(option.label.name);
    }
    std::vector<po::option> typed;
    try {
        typed = po::command_line_parser{arguments}
                    .options(options)
                    .style(style::unix_style & ~(style::allow_guessing | style::allow_sticky))
                    .extra_style_parser(one_dash_long_option)
                    .run()
                    .options;
    } catch (const po::unknown_option& error) {
        const std::string name = error.get_option_name();
        throw UsageError{
            fmt::format("there is no option {}", in_quotes(name)),
            fmt::format("the nearest is --{}", nearest_word(name.substr(name.starts_with("--") ? 2 : 1), names))};
    } catch (const po::error& error) {
        throw UsageError{error.what()};
    }

    for (const auto& option : typed) {
        if (option.string_key == "help" || option.string_key == "version") {
            take(option.string_key, {});
            return;
        }
    }
    auto operand = m_operands.begin();
    for (const auto& option : typed) {
        const std::string value = option.value.empty() ? "" : option.value.front();
        if (option.position_key < 0) {
            take(option.string_key, value);
        } else if (operand == m_operands.end() && m_further_operands != nullptr) {
            m_further_operands->push_back(value);
        } else if (operand == m_operands.end()) {
            throw UsageError{fmt::format("the argument {} is one too many", in_quotes(value)),
                             fmt::format("usage: {} {}", m_about.name, m_about.usage)};
        } else if (value.empty()) {
            throw UsageError{fmt::format("{} is empty", operand->name)};
        } else {
            *(operand++)->value = value;
        }
    }
    for (const auto& option : m_options) {
        if (option.use == Use::required && !option.given) {
            throw UsageError{
                fmt::format("--{} {} is required: {}", option.label.name, option.label.value, option.label.help)};
        }
    }
}

void Tool::take(const std::string& name, std::string_view value) {
    Option& option = *std::ranges::find(m_options, name, [](const Option& known) { return known.label.name; });
    if (option.given && (option.use == Use::once || option.use == Use::required)) {
        throw UsageError{fmt::format("--{} is given twice", name)};
    }
    if (value.empty() && (option.label.value == "FILE" || option.label.value == "DIR")) {
        throw UsageError{fmt::format("--{} needs a name, but its value is empty", name)};
    }
    option.given = true;
    option.values.emplace_back(value);
    try {
        option.store(value);
    } catch (const Error& error) {
        const Diagnostic& fault = error.diagnostics().front();
        throw UsageError{fmt::format("--{}: {}", name, fault.message), fault.advice};
    }
}

std::string Tool::help() const {
    constexpr unsigned width = 100;
    constexpr unsigned help_column = 32;
    po::options_description options{"Options (each also works with one dash)", width, width - help_column};
    for (const auto& option : m_options) {
        if (!option.hidden) {
            describe(options, option.label);
        }
    }
    std::ostringstream text;
    text << fmt::format("{0} - {1}\n\nUsage: {0} {2}\n\n", m_about.name, m_about.summary, m_about.usage);
    options.print(text, help_column);
    text << "\nExample:\n";
    for (const auto line : split(m_about.example, "\n")) {
        text << "  " << line << '\n';
    }
    text << fmt::format("\nSee {}(1) for more.\n", m_about.name);
    return text.str();
}

}  // namespace scenario::cli
