// The later field is read only to word an exception, behind a check that passes.
// expect: none
package cases;

public class ReadOnlyForMessageOfPassingCheck {
    public static class Versions {
        public static final String DEFAULT = checked("2.3.10");
        public static final Object SETTING = new StringBuilder("metastore.version");

        public static String checked(String version) {
            if (!version.matches("[0-9.]+")) {
                throw new IllegalArgumentException(version + " is not valid for " + SETTING);
            }
            return version;
        }
    }
}
