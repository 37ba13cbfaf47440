// The constant is called MINUTES.
// expect: init-throws Timeouts
package cases;

import java.util.concurrent.TimeUnit;

public class MisspeltConstantOfJdkEnum {
    public static class Timeouts {
        static final TimeUnit UNIT = TimeUnit.valueOf("MINUTE");
    }
}
