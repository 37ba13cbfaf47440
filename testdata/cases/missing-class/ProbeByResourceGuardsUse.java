// The optional class is used only if its class file can be found.
// expect: none
// remove: Metrics
package cases;

public class ProbeByResourceGuardsUse {
    public static class Instrumentation {
        static final boolean PRESENT = Instrumentation.class.getResource("ProbeByResourceGuardsUse$Metrics.class") != null;

        static {
            if (PRESENT) Metrics.enable();
        }
    }

    public static class Metrics {
        public static void enable() {}
    }
}
