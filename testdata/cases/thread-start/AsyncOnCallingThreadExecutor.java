// The asynchronous stage is given an executor that runs it at once, on the same thread.
// expect: none
package cases;

import java.util.concurrent.CompletableFuture;

public class AsyncOnCallingThreadExecutor {
    public static class Defaults {
        static final CompletableFuture<String> READY = CompletableFuture.completedFuture("a").thenApply(String::trim);
        static final CompletableFuture<String> INLINE = CompletableFuture.supplyAsync(() -> "b", Runnable::run);
    }
}
