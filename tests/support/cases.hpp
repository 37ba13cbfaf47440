#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/java.hpp"
#include "tests/support/reported.hpp"

namespace clinit::tests {

/// One source file whose header says what must and must not be reported; see testdata/cases/README.md.
class Case {
public:
    explicit Case(std::filesystem::path source) : source_(std::move(source)), text_(read_file(source_)) {}

    const std::filesystem::path& source() const { return source_; }
    const std::string& text() const { return text_; }
    std::string name() const { return source_.stem().string(); }
    /// The value of each `// KEY: VALUE` line.
    std::vector<std::string> header(std::string_view key) const;
    /// The entries of the case's jar, given compiled classes that include its own.
    Files entries(const Files& classes) const;
    /// Each miss and false alarm among the findings on the case's jar.
    std::vector<std::string> faults(const std::vector<Reported>& findings) const;

private:
    /// Such as "cases.".
    std::string package_prefix() const;
    /// What a header calls a class: its binary name without the package and the case's outer class.
    std::string simple_name(std::string binary_name) const;

    std::filesystem::path source_;
    std::string text_;
};

/// The sources with an extension (".java") under a folder of testdata/, sorted.
std::vector<Case> cases_in(const std::filesystem::path& folder, std::string_view extension);

struct Javac {
    std::filesystem::path home;  ///< empty for the JDK on the path
    std::string options;
};

struct CaseJars {
    /// By case name. A case that does not compile has none.
    std::map<std::string, std::filesystem::path> jars;
    std::string messages;
};

/// Compiles Java cases in one JVM. The jars stay under build/cases, and are used again while their source is the same.
CaseJars compile_cases(const std::vector<Case>& cases, const Javac& javac = {});

/// The jar of a case in testdata/cases, by its name without folder or extension.
std::filesystem::path case_jar(const std::string& name);

}  // namespace clinit::tests
