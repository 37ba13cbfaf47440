#include "classfile/properties.hpp"

#include "tests/support/catch.hpp"

namespace clinit::tests {

TEST_CASE("a properties file reads as Properties.load reads it", "[properties]") {
    std::string entries;
    for (const classfile::Property& property :
         classfile::read_properties("# a=comment\r\n  ! another\nplain=1\r\nspaced : two words \nbare\nlong a\\\r\n   "
                                    "b\\tc\na\\=b==\nwide=\\u00e9")) {
        entries += "[" + property.key + "|" + property.value.value_or("?") + "]";
    }
    CHECK(entries == "[plain|1][spaced|two words ][bare|][long|ab\tc][a=b|=][wide|?]");
}

}  // namespace clinit::tests
