// It fails on a machine with no display, which a program that draws does not run on.
// expect-note: init-throws Screen
package cases;

import java.awt.Dimension;
import java.awt.Toolkit;

public class ScreenSizeNeedsDisplay {
    public static class Screen {
        static final Dimension SIZE = Toolkit.getDefaultToolkit().getScreenSize();
    }
}
