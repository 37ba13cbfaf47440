// sun.misc is opened to everyone, so the usual way to get at Unsafe works.
// expect: none
package cases;

import java.lang.reflect.Field;

public class UnsafeIsInAnOpenPackage {
    public static class Memory {
        static final Object UNSAFE;

        static {
            try {
                Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
                field.setAccessible(true);
                UNSAFE = field.get(null);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
