// The lambda mentions the later field, but nothing calls it until the initializer is done.
// expect: none
package cases;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

public class StoredLambdaReadsLaterField {
    public static class Ranks {
        public static final Supplier<String> BEST = () -> Ranks.ORDER.get(0);
        public static final Comparator<String> BY_RANK = Comparator.comparing(name -> Ranks.ORDER.indexOf(name));
        static final List<String> ORDER = List.of("gold", "silver");
    }
}
