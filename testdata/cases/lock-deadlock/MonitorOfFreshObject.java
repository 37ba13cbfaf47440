// Both sides lock a Buffer, but the initializer's is its own new object.
// expect: none
package cases;

public class MonitorOfFreshObject {
    public static class Buffer {
        private int size;

        public synchronized Buffer grow() {
            size++;
            return this;
        }

        public synchronized Object empty() { return Constants.ONE; }
    }

    public static class Constants {
        public static final Object ONE = new Buffer().grow();
    }
}
