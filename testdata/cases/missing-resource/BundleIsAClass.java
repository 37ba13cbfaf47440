// The bundle has no properties file, because it is a class.
// expect: none
package cases;

import java.util.ListResourceBundle;
import java.util.ResourceBundle;

public class BundleIsAClass {
    public static class Labels {
        static final ResourceBundle BUNDLE = ResourceBundle.getBundle(Texts.class.getName());
    }

    public static class Texts extends ListResourceBundle {
        @Override
        protected Object[][] getContents() { return new Object[][] {{"save", "Save"}}; }
    }
}
