// The exception that would need the partner is built only on a branch that constants rule out.
// expect: none
package cases;

public class ErrorMessageBranchRuledOut {
    public static class Page {
        public static final int SHIFT = log2(4096);

        private static int log2(int size) {
            if (Integer.bitCount(size) != 1) throw new IllegalArgumentException(Messages.notPowerOfTwo(size));
            return Integer.numberOfTrailingZeros(size);
        }
    }

    public static class Messages {
        public static final String UNIT = "pages of 2^" + Page.SHIFT;

        public static String notPowerOfTwo(int size) { return size + " is not a power of two"; }
    }
}
