// Looking up a method or field does not initialize its class; only using it would.
// expect: none
package cases;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

public class ReflectiveLookupWithoutUse {
    public static class Linker {
        public static final Method WORD_SIZE;
        public static final Field ABI;

        static {
            try {
                WORD_SIZE = Intrinsics.class.getMethod("wordSize");
                ABI = Intrinsics.class.getDeclaredField("ABI");
            } catch (ReflectiveOperationException e) {
                throw new ExceptionInInitializerError(e);
            }
        }

        public static String abi() { return "sysv"; }
    }

    public static class Intrinsics {
        static final String ABI = Linker.abi();

        public static int wordSize() { return 8; }
    }
}
