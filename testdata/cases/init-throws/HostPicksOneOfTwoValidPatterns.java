// The operating system only chooses between two constants, and both compile.
// expect: none
package cases;

import java.util.regex.Pattern;

public class HostPicksOneOfTwoValidPatterns {
    public static class UserNames {
        static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");
        static final Pattern ALLOWED = Pattern.compile("^" + (WINDOWS ? "[a-z ]" : "[a-z]") + "+$");
    }
}
