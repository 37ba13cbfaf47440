// The initializer keeps the failure, and only a later call throws it.
// expect: none
package cases;

public class FailureRememberedForLater {
    public static class Accelerator {
        private static final Throwable FAILURE;

        static {
            Throwable failure = null;
            try {
                System.loadLibrary("accelerator");
            } catch (UnsatisfiedLinkError | SecurityException e) {
                failure = e;
            }
            FAILURE = failure;
        }

        public static void require() {
            if (FAILURE != null) throw new IllegalStateException(FAILURE);
        }
    }
}
