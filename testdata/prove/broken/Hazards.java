import java.util.stream.IntStream;

/** One hazard for each kind of trial. */
public class Hazards {
    public static class Shape { public static final Shape UNIT = new Circle(); }
    public static class Circle extends Shape {}

    public static class Registry {
        public static synchronized String add(String name) { return name; }
        public static synchronized String lookup() { return Builtins.IDENTITY; }
    }
    public static class Builtins { public static final String IDENTITY = Registry.add("identity"); }

    public static class Squares { public static final int SUM = IntStream.range(0, 64).parallel().map(i -> i * i).sum(); }

    public static class Offsets {
        public static int x = readY();
        public static int y = 7;
        static int readY() { return y; }
    }

    public static class Port { public static final int NUMBER = Integer.parseInt("http"); }

    public static class Monitor { static { new Thread().start(); } }

    public static class Display {
        static { try { Thread.sleep(1); } catch (InterruptedException e) { Thread.currentThread().interrupt(); } }
    }
}
