// No instruction assigns these fields, but a field updater and a VarHandle do before they are used.
// expect: none
package cases;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

public class StateSetThroughUpdaterAndHandle {
    public static class Pool {
        private static final AtomicReferenceFieldUpdater<Pool, String> STATE =
                AtomicReferenceFieldUpdater.newUpdater(Pool.class, String.class, "state");
        private static final VarHandle NAME;

        static {
            try {
                NAME = MethodHandles.lookup().findVarHandle(Pool.class, "name", String.class);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }

        private volatile String state;
        private volatile String name;

        int start() {
            STATE.lazySet(this, "running");
            NAME.compareAndSet(this, null, "pool");
            return state.length() + name.length();
        }
    }

    public static class Pools {
        static final int STARTED = new Pool().start();
    }
}
