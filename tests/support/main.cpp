#define CATCH_CONFIG_RUNNER
#include <cstdlib>
#include <fstream>

#include "tests/support/catch.hpp"

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
using Listener = Catch::EventListenerBase;
#else
using Listener = Catch::TestEventListenerBase;
#endif

namespace {

/// Appends each result to the file $CLINIT_TEST_TALLY, so that several runs can be added up.
class Tally : public Listener {
public:
    using Listener::Listener;

    void testCaseStarting(const Catch::TestCaseInfo& test) override {
        Listener::testCaseStarting(test);
        name_ = test.name;
    }

    void testCaseEnded(const Catch::TestCaseStats& test) override {
        Listener::testCaseEnded(test);
        const char* file = std::getenv("CLINIT_TEST_TALLY");
        if (file == nullptr) return;
        std::ofstream(file, std::ios::app) << (test.totals.assertions.allOk() ? "passed " : "failed ") << name_ << '\n';
    }

private:
    std::string name_;
};

}  // namespace

CATCH_REGISTER_LISTENER(Tally)

int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
