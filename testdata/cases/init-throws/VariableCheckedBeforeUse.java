// Each use of the environment copes with an absent value.
// expect: none
package cases;

import java.util.Objects;
import java.util.Optional;

public class VariableCheckedBeforeUse {
    public static class Cluster {
        public static final String[] SEEDS = Optional.ofNullable(System.getenv("CLUSTER_SEEDS")).orElse("").split(",");
        public static final boolean VERBOSE = "yes".equalsIgnoreCase(System.getenv("CLUSTER_VERBOSE"));
        public static final boolean STRICT = Boolean.parseBoolean(System.getProperty("cluster.strict"));
        public static final String NAME = Objects.toString(System.getenv("CLUSTER_NAME"), "main").trim();
        public static final String ZONE = System.getenv("ZONE") == null ? "a" : System.getenv("ZONE").trim();
    }
}
