import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Goes wrong in the ways that triage must recognise. The tests remove the class Gone. */
public class Incidents {
    static class Config {
        static final int PORT = Integer.parseInt("http");
    }
    static class Orders {
        static final int PORT = Config.PORT;
    }
    static class RushOrders extends Orders {}
    static class Report {
        static final int PORT = Orders.PORT;
    }
    static class Gone {}
    static class Export {
        static final Object FORMAT = new Gone();
    }
    static class Codecs {
        static {
            System.loadLibrary("absent-codec");
        }
    }

    /** Uses each broken class twice. */
    static void fail(Consumer<Throwable> log) {
        for (int round = 0; round < 2; round++) {
            for (String name : new String[] {"RushOrders", "Report", "Export", "Codecs"}) {
                try {
                    Class.forName("Incidents$" + name);
                } catch (Throwable failure) {
                    log.accept(new IllegalStateException("request failed", failure));
                }
            }
        }
    }

    static final CountDownLatch STARTED = new CountDownLatch(3);

    static void meet() {
        STARTED.countDown();
        try {
            STARTED.await();
            Thread.sleep(200);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static class Left {
        static {
            meet();
            new Right();
        }
    }
    public static class Right {
        static {
            meet();
            new Left();
        }
    }
    public static class Shape {
        static {
            meet();
            new Circle();
        }
    }
    public static class Circle extends Shape {}
    static class Registry {
        static synchronized void add() {}
    }
    static class Builtins {
        static {
            LOCKED.countDown();
            meet();
            Registry.add();
        }
    }
    static class Table {
        static final int SUM = IntStream.range(0, 1 << 16).parallel().map(i -> slowly(i)).sum();
    }
    static class Slow {
        static {
            try {
                Thread.sleep(600_000);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    static final CountDownLatch LOCKED = new CountDownLatch(1);

    static int slowly(int i) {
        for (long end = System.nanoTime() + (i % 4096 == 0 ? 50_000_000 : 0); System.nanoTime() < end;)
            Thread.onSpinWait();
        return i;
    }

    interface Work {
        void run() throws Exception;
    }

    static Thread start(String name, Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** Leaves four deadlocks and a slow initializer behind. */
    static void hang() throws Exception {
        start("left", Left::new);
        start("right", Right::new);
        start("shape", () -> Class.forName("Incidents$Shape"));
        STARTED.await();
        start("circle", () -> Class.forName("Incidents$Circle"));
        start("bystander", () -> Class.forName("Incidents$Left"));
        start("holder", () -> {
            synchronized (Registry.class) {
                start("builtins", () -> Class.forName("Incidents$Builtins"));
                LOCKED.await();
                new Builtins();
    }
});
start("table", () -> Class.forName("Incidents$Table"));
start("slow", () -> Class.forName("Incidents$Slow"));
Thread.sleep(2000);
}

/** Overwrites a jar that a loader has open. The first of its two classes needs the second. */
static void replaceJar(Path jar) throws Exception {
    ClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()});
    Class<?> plugin = loader.loadClass("Plugin");
    Files.write(jar, new byte[(int) Files.size(jar)]);
    plugin.getConstructor().newInstance();
}

public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
        case "fail": fail(Throwable::printStackTrace); break;
        case "replace": replaceJar(Path.of(arguments[1])); break;
        default:
            hang();
            Process jstack = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "jstack").toString(),
                "" + ProcessHandle.current().pid())
                                 .inheritIO()
                                 .start();
            jstack.waitFor();
            for (ThreadInfo thread : ManagementFactory.getThreadMXBean().dumpAllThreads(true, true))
                System.err.print(thread);
    }
}
}
