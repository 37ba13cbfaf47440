// The property gets a value that does not parse only on a path that does not go on to parse it.
// expect-note: init-throws Cache
// given: cache.size=large
package cases;

public class PropertySetOnOnePath {
    public static class Cache {
        static final int SIZE;

        static {
            if (Boolean.getBoolean("cache.unbounded")) {
                System.setProperty("cache.size", "unbounded");
                SIZE = Integer.MAX_VALUE;
            } else {
                SIZE = Integer.parseInt(System.getProperty("cache.size", "64"));
            }
        }
    }
}
