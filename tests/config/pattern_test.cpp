#include "config/pattern.hpp"

#include "tests/support/catch.hpp"

using clinit::config::Pattern;

TEST_CASE("A name matches its class, nested classes and packages below it", "[config]") {
    const Pattern pattern("com.acme");
    for (const char* name : {"com.acme", "com.acme$Inner", "com.acme.A", "com.acme.deep.B$1"})
        CHECK(pattern.matches(name, ""));
    for (const char* name : {"com.acmeother.A", "com.acm", "org.com.acme.A"}) CHECK_FALSE(pattern.matches(name, ""));
    CHECK(Pattern("com.acme.").matches("com.acme.A", ""));
}

TEST_CASE("A star matches any text", "[config]") {
    CHECK(Pattern("com.acme.*").matches("com.acme.deep.A", ""));
    CHECK(Pattern("com.acme.**").matches("com.acme.A", ""));
    CHECK(Pattern("*.Config").matches("a.Config.b.Config$1", ""));
    CHECK(Pattern("com.*.gen.*Proto").matches("com.a.gen.b.UserProto", ""));
    CHECK_FALSE(Pattern("*.Config").matches("a.Configurer", ""));
    CHECK_FALSE(Pattern("*.Config").matches("a.Config.B", ""));
    CHECK_FALSE(Pattern("*a*a*a*a*a*a*a*a*a*a*b").matches(std::string(2000, 'a'), ""));
}

TEST_CASE("A jar pattern matches whole parts of the jar's path", "[config]") {
    const std::string nested = "target/app.jar!/BOOT-INF/lib/netty-common-4.1.jar";
    for (const char* text : {"netty-*.jar", "netty-*", "app.jar", "BOOT-INF/lib/", "target/*.jar"})
        CHECK(Pattern(text).matches("a.B", nested));
    for (const char* text : {"common-*.jar", "pp.jar", "netty-common"})
        CHECK_FALSE(Pattern(text).matches("a.B", nested));
    CHECK(Pattern("git.jpi").matches("a.B", "plugins/git.jpi!/WEB-INF/lib/git.jar"));
}
