import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** InitializeEach FOLDER CLASS...: initializes each class in a loader of its own, after printing "first CLASS". */
public class InitializeEach {
    public static void main(String[] arguments) throws Exception {
        URL[] classPath = {Path.of(arguments[0]).toUri().toURL()};
        for (int i = 1; i < arguments.length; i++) {
            System.out.println("first " + arguments[i]);
            try (URLClassLoader loader = new URLClassLoader(classPath, null)) {
                Class.forName(arguments[i], true, loader);
            }
        }
    }
}
