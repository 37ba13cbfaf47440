// The text comes from the clock, but in a format that always parses.
// expect: none
package cases;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Date;

public class YearParsedFromOwnFormat {
    public static class A {
        static final long T = System.nanoTime();
        static final int C = Runtime.getRuntime().availableProcessors();
        static {
            if (C < 1)
                throw new Error();
        }
        static final String S = new java.text.SimpleDateFormat("yyyy").format(new Date());
        static final URL U;
        static {
            try {
                U = new File(System.getProperty("user.home")).toURI().toURL();
            } catch (MalformedURLException e) {
                throw new Error(e);
            }
        }
        static final int Y = Integer.parseInt(S);
    }
}
