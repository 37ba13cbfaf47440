// The usual VarHandle and updater boilerplate, on fields that exist.
// expect: none
package cases;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

public class VarHandleOfExistingField {
    public static class Node {
        static final AtomicLongFieldUpdater<Node> STAMP = AtomicLongFieldUpdater.newUpdater(Node.class, "stamp");
        static final VarHandle NEXT;

        static {
            try {
                NEXT = MethodHandles.lookup().findVarHandle(Node.class, "next", Node.class);
            } catch (ReflectiveOperationException e) {
                throw new ExceptionInInitializerError(e);
            }
        }

        volatile Node next;
        volatile long stamp;
    }
}
