// A utility method does the probing, and a second class keeps the answer.
// expect: none
// remove: Yaml
package cases;

public class ProbeInSharedUtility {
    public static class Readers {
        static final Object YAML = Features.YAML ? new Yaml() : null;
    }

    static class Features {
        static final boolean YAML = isPresent("cases.ProbeInSharedUtility$Yaml", Features.class.getClassLoader());

        static boolean isPresent(String name, ClassLoader loader) {
            try {
                Class.forName(name, false, loader);
                return true;
            } catch (ClassNotFoundException | LinkageError e) {
                return false;
            }
        }
    }

    public static class Yaml {}
}
