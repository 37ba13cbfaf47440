// The last of parallel() and sequential() decides, so the lambda runs on the initializing thread.
// expect: none
package cases;

import java.util.stream.IntStream;

public class ParallelMadeSequentialAgain {
    public static class Squares {
        static final int SUM = IntStream.range(0, 10_000).parallel().map(i -> i * i).sequential().sum();
    }
}
