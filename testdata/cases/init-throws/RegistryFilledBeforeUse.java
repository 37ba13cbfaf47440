// Each class checks a registry that starts empty and that the program fills first. Only a use that comes too soon fails.
// expect-note: init-throws ByEmptiness
// expect-note: init-throws BySize
// expect-note: init-throws ByMember
// expect-note: init-throws ByMapSize
// expect-note: init-throws ByIteration
package cases;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class RegistryFilledBeforeUse {
    public static class Registry {
        public static final List<String> CODECS = new ArrayList<>();
        public static final Map<String, String> OPTIONS = new HashMap<>();
    }

    static class ByEmptiness {
        static {
            if (Registry.CODECS.isEmpty()) throw new IllegalStateException("no codec");
        }
    }

    static class BySize {
        static {
            if (Registry.CODECS.size() < 1) throw new IllegalStateException("no codec");
        }
    }

    static class ByMember {
        static {
            if (!Registry.CODECS.contains("gzip")) throw new IllegalStateException("no gzip");
        }
    }

    static class ByMapSize {
        static {
            if (Registry.OPTIONS.isEmpty()) throw new IllegalStateException("no options");
        }
    }

    static class ByIteration {
        static {
            if (!Registry.CODECS.iterator().hasNext()) throw new IllegalStateException("no codec");
        }
    }
}
