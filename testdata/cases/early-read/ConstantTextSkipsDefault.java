// The factory returns the default only for blank text, and the constant that makes the default is not blank.
// expect: none
package cases;

public class ConstantTextSkipsDefault {
    public static class Format {
        public static final Format DEFAULT = of("id");
        public static final Format QUOTED = of("\u00abid\u00bb");

        public static Format of(String text) {
            if (text.length() < 2) {
                return QUOTED;
            }
            return text.length() == 2 && Character.isWhitespace(text.charAt(0)) ? DEFAULT : new Format();
        }
    }
}
