// Nothing says what the Executor is, and this one is only there to run a listener that was never added.
// expect: none
package cases;

import java.util.concurrent.Executor;

public class UnknownExecutorMayRunInPlace {
    public static class Done {
        static {
            Object listener = System.getProperties().get(Done.class);
            if (listener instanceof Executor) {
                ((Executor) listener).execute(System::gc);
            }
        }
    }
}
