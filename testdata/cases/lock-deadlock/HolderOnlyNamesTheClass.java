// Under the lock there is only a constant, a class literal, an array and a type test, none of which initializes Dialect.
// expect: none
package cases;

public class HolderOnlyNamesTheClass {
    public static class Registry {
        static int entries;

        public static synchronized void add() { entries++; }

        public static synchronized Object describe(Object value) {
            return value instanceof Dialect ? new Dialect[Dialect.LIMIT] : Dialect.class;
        }
    }

    public static class Dialect {
        static final int LIMIT = 4;

        static { Registry.add(); }
    }
}
