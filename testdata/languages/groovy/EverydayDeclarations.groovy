// Enums, traits, literals, stored closures and the usual transforms are all safe.
// expect: none
// benign: self-instantiation
package cases.everydaydeclarations

import groovy.transform.Immutable

enum Weekday { MONDAY, TUESDAY }

trait Named {
    String name = 'unnamed'
}

@Immutable
class Version {
    int major
    int minor
}

@Singleton
class Registry implements Named {}

class Tables {
    static final Version FIRST = new Version(1, 0)
    static final Map<String, Integer> SIZES = [small: 1, large: 9]
    static final List<String> DAYS = Weekday.values().collect { it.name().toLowerCase() }
    static final Closure PAUSE = { Thread.sleep(5) }

    @Lazy
    static String greeting = 'hello'.capitalize()
}
