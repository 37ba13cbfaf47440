// Numeric, unresolved, wildcard and loopback addresses never ask the name service.
// expect: none
package cases;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;

public class LiteralAddressesNeedNoLookup {
    public static class Addresses {
        public static final InetSocketAddress LATER = InetSocketAddress.createUnresolved("metrics.invalid", 8125);
        public static final InetSocketAddress ANY = new InetSocketAddress(0);
        public static final InetSocketAddress LOCAL = new InetSocketAddress(InetAddress.getLoopbackAddress(), 80);
        public static final InetAddress NUMERIC;

        static {
            try {
                NUMERIC = InetAddress.getByName("127.0.0.1");
            } catch (UnknownHostException e) {
                throw new AssertionError(e);
            }
        }
    }
}
