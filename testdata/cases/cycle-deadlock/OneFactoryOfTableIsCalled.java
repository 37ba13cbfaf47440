// The table holds a factory for the subclass, but the initializer looks up and calls only the other one.
// expect: none
package cases;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

public class OneFactoryOfTableIsCalled {
    public static class Store {
        private static final Map<String, Supplier<Object>> FACTORIES = new HashMap<>();
        public static final Object DEFAULT;

        static {
            FACTORIES.put("memory", StringBuilder::new);
            FACTORIES.put("disk", DiskStore::new);
            DEFAULT = FACTORIES.get("memory").get();
        }
    }

    public static class DiskStore extends Store {}
}
