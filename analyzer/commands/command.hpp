#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace clinit::analyzer {

/// The stack of every thread that interprets bytecode.
inline constexpr std::size_t kThreadStackBytes = std::size_t{16} << 20;

enum class ExitStatus : std::uint8_t {
    Clean = 0,
    Findings = 1,    ///< something at or above the failing level
    Incomplete = 2,  ///< the run could not be completed
};

/// One option or positional argument. The parser, --help, the manual page and shell completion are all made from these.
struct Option {
    /// "--output", "-o,--output", or "INPUT" for a positional argument.
    std::string names;
    /// Where the value goes. A bool is a flag, an int must be positive, and a vector takes one value each time.
    std::variant<bool*, int*, std::string*, std::vector<std::string>*> target;
    /// What --help calls the value. The shell completes FILE, PATHS and DIR.
    std::string value_name;
    std::string help;
    /// If any, the only values allowed.
    std::vector<std::string> choices;
    bool required = false;

    bool is_positional() const { return !names.starts_with('-'); }
    /// The long one last.
    std::vector<std::string> spellings() const {
        const std::size_t comma = names.find(',');
        if (comma == std::string::npos) return {names};
        return {names.substr(0, comma), names.substr(comma + 1)};
    }
};

/// A subcommand. It is never destroyed, so what is slow to free, such as AnalyzedInputs, belongs in a member.
class Command {
public:
    virtual ~Command() = default;

    virtual std::string_view name() const = 0;
    /// One line, without a full stop.
    virtual std::string_view summary() const = 0;
    /// The targets are members, and are filled in before run().
    virtual std::vector<Option> options() = 0;
    /// An exception is shown as "clinit: error: ..." and gives ExitStatus::Incomplete.
    virtual ExitStatus run() = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

}  // namespace clinit::analyzer
