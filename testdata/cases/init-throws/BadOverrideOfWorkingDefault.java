// The default parses; only an override with a bad value fails.
// expect-note: init-throws Buffers
// given: buffer.size=large
package cases;

public class BadOverrideOfWorkingDefault {
    public static class Buffers {
        public static final int SIZE = Integer.parseInt(System.getProperty("buffer.size", "8192"));
    }
}
