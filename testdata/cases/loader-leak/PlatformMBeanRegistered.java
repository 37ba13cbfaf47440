// The platform MBean server keeps the bean, and through it the loader.
// expect-note: loader-leak Pool
package cases;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

public class PlatformMBeanRegistered {
    public static class Pool {
        static {
            try {
                ManagementFactory.getPlatformMBeanServer().registerMBean(new Gauge(), new ObjectName("cases:type=Pool"));
            } catch (JMException e) {
                System.err.println(e);
            }
        }
    }

    public interface GaugeMBean {
        int getSize();
    }

    public static class Gauge implements GaugeMBean {
        @Override
        public int getSize() { return 0; }
    }
}
