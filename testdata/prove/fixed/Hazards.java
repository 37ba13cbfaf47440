import java.util.stream.IntStream;

/** The classes of ../broken, each with the smallest fix. */
public class Hazards {
    public static class Shape { public static final Shape UNIT = new Shape(); }
    public static class Circle extends Shape {}

    public static class Registry {
        public static synchronized String add(String name) { return name; }
        public static String lookup() { return Builtins.IDENTITY; }
    }
    public static class Builtins { public static final String IDENTITY = Registry.add("identity"); }

    public static class Squares { public static final int SUM = IntStream.range(0, 64).parallel().map(Math::abs).sum(); }

    public static class Offsets {
        public static int y = 7;
        public static int x = readY();
        static int readY() { return y; }
    }

    public static class Port { public static final int NUMBER = Integer.parseInt("80"); }

    public static class Monitor { static { new Thread(); } }

    public static class Display {
        static { if (Boolean.getBoolean("settle")) settle(); }
        static void settle() { try { Thread.sleep(1); } catch (InterruptedException e) { Thread.currentThread().interrupt(); } }
    }
}
