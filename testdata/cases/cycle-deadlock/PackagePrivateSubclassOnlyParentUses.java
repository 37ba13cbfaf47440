// Only the parent's own methods create the package-private subclass, so the parent always comes first.
// expect: none
// benign: cycle-deadlock
package cases;

public class PackagePrivateSubclassOnlyParentUses {
    public static class Field {
        public static final Field NULL = literal(null);

        public static Field literal(Object value) { return new Literal(value); }

        public Field negate() { return new Literal(this); }
    }

    static class Literal extends Field {
        Literal(Object value) {}
    }
}
