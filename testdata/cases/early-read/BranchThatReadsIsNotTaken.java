// The helper reads the later field only for an argument that the initializer does not pass.
// expect: none
package cases;

public class BranchThatReadsIsNotTaken {
    public static class Formats {
        public static final String SHORT = pattern("short");
        private static final String ZONE = " z".toUpperCase();
        public static final String FULL = pattern("full");

        static String pattern(String style) {
            switch (style) {
                case "short": return "HH:mm";
                case "full": return "HH:mm:ss" + ZONE;
                default: throw new IllegalArgumentException(style);
            }
        }
    }
}
