#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/threads.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "formats/io/text/output.hpp"
#include "tools/common/cli/terminal.hpp"
#include "tools/common/cli/values.hpp"

namespace scenario::cli {

/// A bad command line: exit status 2.
class UsageError : public Error {
public:
    using Error::Error;
};

struct About {
    std::string name;
    std::string summary;
    std::string usage;    ///< What follows the name in the usage line.
    std::string example;  ///< One command or more, a line each.
};

/// An option as --help lists it.
struct Label {
    std::string name;
    std::string value;  ///< Such as FILE.
    std::string help;
};

/// An option that the user typed, with its value for each time.
struct GivenOption {
    Label label;
    std::vector<std::string> values;
};

/// The command-line frame of every tool. A main declares its options and then calls run(). The references that the
/// declarations return hold their values once run() has started its body.
class Tool {
public:
    explicit Tool(About about);

    /// The next argument that is not an option.
    const std::optional<std::string>& operand(const std::string& name);
    /// Any number of them, after those.
    const std::vector<std::string>& further_operands();

    const bool& flag(const std::string& name, const std::string& help);

    /// An option with a default, which is written as a user would type it.
    template <typename Value>
    const Value& option(Label label, const std::string& fallback, const Parser<Value>& parse) {
        auto& value = keep(parse(fallback));
        label.help += " (default " + fallback + ")";
        declare(std::move(label), Use::once, [&value, parse](std::string_view typed) { value = parse(typed); });
        return value;
    }

    /// An option that overwrites `setting`, whose present value is its default. `setting` must outlive run().
    void bind(Label label, double& setting, double min, double max);

    template <typename Value>
    const std::optional<Value>& optional(Label label, const Parser<Value>& parse) {
        auto& value = keep(std::optional<Value>{});
        declare(std::move(label), Use::once, [&value, parse](std::string_view typed) { value = parse(typed); });
        return value;
    }

    template <typename Value>
    const Value& required(Label label, const Parser<Value>& parse) {
        auto& value = keep(Value{});
        declare(std::move(label), Use::required, [&value, parse](std::string_view typed) { value = parse(typed); });
        return value;
    }

    template <typename Value>
    const std::vector<Value>& repeated(Label label, const Parser<Value>& parse) {
        auto& values = keep(std::vector<Value>{});
        declare(std::move(label), Use::repeated,
                [&values, parse](std::string_view typed) { values.push_back(parse(typed)); });
        return values;
    }

    /// One of several words. The first is the default.
    template <typename Value>
    const Value& choice(const std::string& name, const Choices<Value>& choices, const std::string& help) {
        return option<Value>({name, alternatives(words_of(choices)), help}, choices.front().first, one_of(choices));
    }

    const std::uint64_t& seed();

    /// Declares --threads, and --progress with --no-progress: the options of a tool that works for long.
    /// It is inline so that the other tools do not load TBB.
    void threads() {
        declare({"threads", "N", "how many threads to use (default all); the result is the same"}, Use::once,
                [](std::string_view typed) { set_thread_count(integer(0, 1024)(typed)); });
        progress();
    }

    /// Declares --progress and --no-progress.
    void progress();

    /// Leaves these options out of --help. They still work, and the manual lists them.
    void hide(const std::vector<std::string>& names);

    /// Has run() call `check` after its body, and before it commits the outputs.
    void check_at_end(std::function<void()> check) { m_last_checks.push_back(std::move(check)); }

    /// For a tool whose -o is not the usual file.
    void describe_output(std::string value, std::string help) {
        m_output_label = {"output", std::move(value), std::move(help)};
    }

    /// Parses the arguments, runs `body`, commits the outputs if it succeeds, and gives the exit status.
    int run(int argc, const char* const* argv, const std::function<void()>& body);

    /// The same inside another program, whose signals and standard streams it leaves alone. Messages and progress go
    /// to `host`, and errors are thrown.
    void run_embedded(const std::vector<std::string>& arguments, Reporter& host, const std::function<void()>& body);

    /// Whether the user typed this option.
    [[nodiscard]] bool given(std::string_view name) const;
    [[nodiscard]] std::vector<GivenOption> given_options() const;
    /// Throws UsageError if any of these options was typed: "--NAME `reason`".
    void refuse(const std::vector<std::string>& names, std::string_view reason) const;

    /// What -o names, if anything.
    [[nodiscard]] const std::optional<std::string>& output_path() const { return *m_output_path; }
    /// The main output: -o FILE, or standard output. Open it before any long work, so that a bad path shows at once.
    std::ostream& output(Content content = Content::text);
    /// No output may replace a file that the run reads. This lets -o replace `input`, where the main output is the same
    /// kind of file. Call it before output().
    void allow_update(const std::string& input);
    /// The files that the run has read so far, each once and as the user named it, for a report's list of inputs.
    [[nodiscard]] const std::vector<std::string>& inputs() const { return m_inputs; }
    /// For further files, which are committed together with the main output.
    Outputs& outputs() { return *m_outputs; }
    Terminal& terminal() { return m_terminal; }

    /// Makes a run that ends normally, with its outputs committed, exit with status 1.
    void set_failed() { m_status = 1; }

private:
    enum class Use { flag, once, required, repeated };
    using Store = std::function<void(std::string_view)>;

    struct Option {
        Label label;
        Use use{};
        Store store;
        bool given{};
        bool hidden{};
        std::vector<std::string> values;
    };

    struct Operand {
        std::string name;
        std::optional<std::string>* value{};
    };

    template <typename Value>
    Value& keep(Value value) {
        auto kept = std::make_shared<Value>(std::move(value));
        m_values.push_back(kept);
        return *kept;
    }

    static std::string alternatives(const std::vector<std::string>& words);
    void declare(Label label, Use use, Store store);
    void declare_common_options();
    void parse(const std::vector<std::string>& arguments);
    void take(const std::string& name, std::string_view value);
    [[nodiscard]] std::string help() const;
    void run_body(const std::vector<std::string>& arguments, const std::function<void()>& body);

    About m_about;
    Terminal m_terminal;
    std::vector<Option> m_options;
    std::vector<Operand> m_operands;
    std::vector<std::function<void()>> m_last_checks;
    std::vector<std::string>* m_further_operands{};
    std::vector<std::shared_ptr<void>> m_values;
    Label m_output_label{"output", "FILE", "write there, whole or not at all, instead of to standard output"};
    const std::optional<std::string>* m_output_path{};
    std::vector<std::string> m_inputs;
    std::optional<Outputs> m_outputs;
    std::ostream* m_output{};
    int m_status{};
};

/// The version that --version prints.
[[nodiscard]] std::string_view version();

}  // namespace scenario::cli
