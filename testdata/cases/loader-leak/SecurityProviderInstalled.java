// The JDK's provider list keeps the provider, and through it the loader.
// expect-note: loader-leak Crypto
package cases;

import java.security.Provider;
import java.security.Security;

public class SecurityProviderInstalled {
    public static class Crypto {
        static { Security.addProvider(new HouseProvider()); }
    }

    static class HouseProvider extends Provider {
        HouseProvider() { super("House", "1", "in-house algorithms"); }
    }
}
