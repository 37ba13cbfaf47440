// Pool.reset takes its class's monitor only once the class is initialized, however conditionally it is called.
// expect: none
package cases;

public class OwnClassMonitorAfterConditionalCall {
    public static class Pool {
        static int[] values;

        static {
            synchronized (Pool.class) {
                values = new int[16];
            }
        }

        public static void reset() {
            synchronized (Pool.class) {
                values = new int[16];
            }
        }
    }

    public static class Databases {
        public static void remove(Object monitor, boolean last) {
            synchronized (monitor) {
                monitor.notifyAll();
            }
            if (last) {
                Pool.reset();
            }
        }
    }
}
