#pragma once

#include <string>

#include "tests/support/java.hpp"

namespace clinit::tests {

/// A deadlock that takes a class of the application and one of its library.
inline Files hazard_sources() {
    return {{"lib/Format.java", R"(package lib;
                public class Format {
                    static {
                        try { Class.forName("app.Csv"); } catch (ClassNotFoundException absent) {}
                    }
                    public static void load() {}
                })"},
            {"app/Csv.java", R"(package app;
                public class Csv extends lib.Format {
                    static final Object SEPARATORS = new int[] {44};
                    public static void main(String[] arguments) {}
                })"}};
}

/// Whether a line of gating() is that deadlock.
inline bool is_the_hazard(const std::string& finding) {
    return finding.ends_with(" cycle-deadlock app.Csv lib.Format");
}

}  // namespace clinit::tests
