// A thread-local's supplier and a ClassValue run on first use, which is not in the initializer.
// expect: none
package cases;

public class ThreadLocalSupplierNotYetAsked {
    public static class Context {
        public static final ThreadLocal<Context> CURRENT = ThreadLocal.withInitial(RootContext::new);
        public static final ClassValue<Context> BY_TYPE = new ClassValue<Context>() {
            @Override
            protected Context computeValue(Class<?> type) { return new RootContext(); }
        };
    }

    public static class RootContext extends Context {}
}
