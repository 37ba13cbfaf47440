// A static method does not make an interface part of its implementor's initialization.
// expect: none
package cases;

public class StaticMethodKeepsInterfaceApart {
    public interface Filter {
        Filter ALL = new AcceptAll();

        boolean accepts(String name);

        static Filter all() { return ALL; }
    }

    public static class AcceptAll implements Filter {
        @Override
        public boolean accepts(String name) { return true; }
    }
}
