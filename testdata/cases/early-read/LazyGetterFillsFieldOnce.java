// The getter creates the value when it is null, so calling it early is harmless.
// expect: none
package cases;

import java.util.HashMap;
import java.util.Map;

public class LazyGetterFillsFieldOnce {
    public static class Aliases {
        static { table().put("utf8", "UTF-8"); }

        private static Map<String, String> table;

        static Map<String, String> table() {
            if (table == null) table = new HashMap<>();
            return table;
        }
    }
}
