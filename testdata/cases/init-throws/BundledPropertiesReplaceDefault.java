// The default would not parse, but the bundled file has the key.
// expect: none
// resource: cases/version.properties = version=3.4
package cases;

import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;

public class BundledPropertiesReplaceDefault {
    public static class Version {
        static final int MAJOR = Integer.parseInt(read().getProperty("version", "Unknown").split("\\.")[0]);

        private static Properties read() {
            Properties properties = new Properties();
            try (InputStream in = Version.class.getResourceAsStream("version.properties")) {
                properties.load(in);
            } catch (IOException e) {
                throw new IllegalStateException(e);
            }
            return properties;
        }
    }
}
