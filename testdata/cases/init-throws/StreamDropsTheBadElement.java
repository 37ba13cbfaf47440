// Each stream drops the element that would not parse before it gets to the parser.
// expect: none
package cases;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public class StreamDropsTheBadElement {
    public static class Skipped {
        static final List<Integer> PORTS = Stream.of("port", "80").skip(1).map(Integer::parseInt).collect(Collectors.toList());
    }

    public static class Limited {
        static final List<Integer> PORTS = Stream.of("80", "end").limit(1).map(Integer::parseInt).collect(Collectors.toList());
    }

    public static class Dropped {
        static final List<Integer> PORTS =
                Stream.of("#a", "80").dropWhile(s -> s.startsWith("#")).map(Integer::parseInt).collect(Collectors.toList());
    }

    public static class Taken {
        static final List<Integer> PORTS =
                Stream.of("80", "", "x").takeWhile(s -> !s.isEmpty()).map(Integer::parseInt).collect(Collectors.toList());
    }

    public static class Distinct {
        static final java.util.Map<String, Integer> LENGTHS =
                Stream.of("a", "b", "a").distinct().collect(Collectors.toMap(s -> s, String::length));
    }

    public static class Sorted {
        static final List<Integer> PORTS =
                Stream.of("x", "80").sorted().limit(1).map(Integer::parseInt).collect(Collectors.toList());
    }

    public static class SkippedInFlatMap {
        static final List<Integer> PORTS = Stream.of(List.of("port", "80"), List.of("port", "443"))
                .flatMap(row -> row.stream().skip(1)).map(Integer::parseInt).collect(Collectors.toList());
    }
}
