// No jar has the resource, so the list is empty and nothing is opened.
// expect: none
package cases;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.jar.JarFile;

public class NoResourcesToOpen {
    public static class Plugins {
        static {
            try {
                for (URL url : Collections.list(Plugins.class.getClassLoader().getResources("META-INF/plugins"))) {
                    new JarFile(url.getPath()).close();
                }
            } catch (IOException e) {
                System.err.println("no plugins: " + e);
            }
        }
    }
}
