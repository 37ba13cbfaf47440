// Only the start of the path is known, and that is enough to rule out the branch that needs Libraries.
// expect: none
package cases;

public class KnownPrefixSkipsNameMapping {
    public static class Loader {
        public static final String PATH = resolve("/native/" + System.getProperty("os.arch"));

        public static String resolve(String name) {
            return name.startsWith("/") ? name : Libraries.mapped(name);
        }
    }

    public static class Libraries {
        public static final String FOLDER = Loader.resolve("/lib");

        public static String mapped(String name) {
            return "lib" + name + ".so";
        }
    }
}
