// Removing from the key set removes from the map, so the check passes.
// expect: none
package cases;

import java.util.HashMap;
import java.util.Map;

public class KeyRemovedThroughView {
    public static class Aliases {
        static final Map<String, String> ALL = new HashMap<>(Map.of("ll", "ls -l"));

        static {
            ALL.keySet().remove("ll");
            if (ALL.containsKey("ll")) {
                throw new IllegalStateException("still there");
            }
        }
    }
}
