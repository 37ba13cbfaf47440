// One start belongs to a stopwatch and the other is overridden; neither starts a thread.
// expect: none
package cases;

public class StartOverriddenToDoNothing {
    public static class Boot {
        static final Stopwatch UPTIME = new Stopwatch().start();

        static {
            Thread placeholder = new InertThread();
            placeholder.start();
        }
    }

    static class Stopwatch {
        long since;

        Stopwatch start() {
            since = System.nanoTime();
            return this;
        }
    }

    static class InertThread extends Thread {
        @Override
        public void start() {}
    }
}
