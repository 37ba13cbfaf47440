// The value that would not parse is cleared, so the default is read.
// expect: none
package cases;

public class PropertyClearedBeforeParsing {
    public static class Cache {
        static final int SIZE;

        static {
            System.setProperty("cache.size", "unbounded");
            System.clearProperty("cache.size");
            SIZE = Integer.parseInt(System.getProperty("cache.size", "64"));
        }
    }
}
