// The name of the operating system is never empty, and a masked clock reading is always in range.
// expect: none
package cases;

public class ChecksThatTheHostCannotFail {
    public static class Node {
        static final String SYSTEM = System.getProperty("os.name");
        static final long ID = System.currentTimeMillis() & 31;

        static {
            if (SYSTEM.isEmpty() || ID > 31) {
                throw new IllegalStateException("no usable host");
            }
        }
    }
}
