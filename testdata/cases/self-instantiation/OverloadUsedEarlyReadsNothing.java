// The constructor that copies the default is not the one that the default itself is made with.
// expect: none
package cases;

public class OverloadUsedEarlyReadsNothing {
    public static class Margins {
        public static final Margins DEFAULT = new Margins(8);
        public static final Margins COPY = new Margins();

        final int width;

        public Margins() { this(DEFAULT.width); }

        public Margins(int width) { this.width = width; }
    }
}
