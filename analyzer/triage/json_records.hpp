#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace clinit::analyzer::triage {

/// Turns JSON log records back into the text that a plain log would have had: each string value, and the exceptions
/// and threads that some layouts write as objects. It is not a validating parser, because records arrive cut short,
/// behind prefixes and spread over many lines, and because it must keep up with the disk.
class JsonRecords {
public:
    using Sink = std::function<void(std::string_view text, std::uint64_t line)>;

    explicit JsonRecords(Sink sink) : sink_(std::move(sink)) {}

    /// False, with nothing done, if the line is not JSON.
    bool read(std::string_view line, std::uint64_t number);

private:
    enum class Role : std::uint8_t { Other, Exception, Cause, Suppressed, Frame };

    struct Object {
        Role role = Role::Other;
        std::uint64_t log_line = 0;
        std::string key;  ///< of the member being read
        std::string name, class_name, message, method, file, line, state;
        std::string frames, causes;  ///< already as text
    };

    bool continues_record(std::string_view line) const;
    void scan(std::string_view json, std::uint64_t number);
    void open(std::uint64_t number);
    void close();
    void value(std::string_view raw, std::uint64_t number);

    Sink sink_;
    /// The first `depth_` are open; the rest keep their buffers for the next record.
    std::vector<Object> objects_;
    std::size_t depth_ = 0;
    std::string decoded_;
};

}  // namespace clinit::analyzer::triage
