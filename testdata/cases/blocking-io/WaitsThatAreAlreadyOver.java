// The future is complete and the queue has an element, so neither call waits.
// expect: none
package cases;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

public class WaitsThatAreAlreadyOver {
    public static class Tokens {
        static final String FIRST;

        static {
            CompletableFuture<String> future = new CompletableFuture<>();
            future.complete("token");
            BlockingQueue<String> queue = new LinkedBlockingQueue<>();
            queue.add(future.join());
            try {
                FIRST = queue.take();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
