#include "analyzer/commands/argfile.hpp"

#include <algorithm>

#include "config/text_file.hpp"

namespace clinit::analyzer {
namespace {

constexpr std::string_view kSpace = " \t\f\r\n";

void skip_to(std::string_view& text, std::size_t position) { text.remove_prefix(std::min(position, text.size())); }

char take(std::string_view& text) {
    const char first = text.front();
    text.remove_prefix(1);
    return first;
}

/// Reads up to and including the closing quote. The end of the line closes it too.
void read_quoted(std::string_view& text, char quote, std::string& argument) {
    while (!text.empty() && text.front() != '\n' && text.front() != '\r') {
        const char next = take(text);
        if (next == quote) return;
        if (next != '\\' || text.empty()) {
            argument += next;
            continue;
        }
        switch (const char escaped = take(text)) {
            case '\r':
            case '\n': skip_to(text, text.find_first_not_of(kSpace)); break;
            case 'n': argument += '\n'; break;
            case 'r': argument += '\r'; break;
            case 't': argument += '\t'; break;
            case 'f': argument += '\f'; break;
            default: argument += escaped;
        }
    }
}

std::string read_argument(std::string_view& text) {
    std::string argument;
    while (!text.empty() && kSpace.find(text.front()) == std::string_view::npos) {
        const char next = take(text);
        if (next == '"' || next == '\'') {
            read_quoted(text, next, argument);
        } else {
            argument += next;
        }
    }
    return argument;
}

}  // namespace

std::vector<std::string> split_arguments(std::string_view text) {
    std::vector<std::string> arguments;
    for (skip_to(text, text.find_first_not_of(kSpace)); !text.empty(); skip_to(text, text.find_first_not_of(kSpace))) {
        if (text.front() == '#') {
            skip_to(text, text.find_first_of("\r\n"));
        } else {
            arguments.push_back(read_argument(text));
        }
    }
    return arguments;
}

std::vector<std::string> expand_argfiles(const std::vector<std::string>& arguments) {
    std::vector<std::string> expanded;
    for (const std::string& argument : arguments) {
        if (argument.starts_with("@@")) {
            expanded.push_back(argument.substr(1));
        } else if (argument.starts_with('@') && argument.size() > 1) {
            const std::vector<std::string> more = split_arguments(config::read_text_file(argument.substr(1)));
            expanded.insert(expanded.end(), more.begin(), more.end());
        } else {
            expanded.push_back(argument);
        }
    }
    return expanded;
}

}  // namespace clinit::analyzer
