// The task needs the class, but it has already run on the initializing thread when get is called.
// expect: none
package cases;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

public class FutureTaskRunInPlace {
    public static class Engine {
        static Object shared;

        static {
            FutureTask<Object> task = new FutureTask<>(Engine::create);
            task.run();
            try {
                shared = task.get();
            } catch (InterruptedException | ExecutionException e) {
                shared = null;
            }
        }

        static Object create() { return "engine"; }
    }
}
