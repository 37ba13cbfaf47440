// The element that would not parse is taken out of each collection before the rest are parsed.
// expect: none
package cases;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

public class BadElementRemovedFirst {
    static List<String> column() {
        return new ArrayList<>(List.of("port", "80"));
    }

    static int sum(Iterable<String> numbers) {
        int total = 0;
        for (String number : numbers) total += Integer.parseInt(number);
        return total;
    }

    public static class ByIndex {
        static {
            List<String> rows = column();
            rows.remove(0);
            sum(rows);
        }
    }

    public static class ByValue {
        static {
            Set<String> rows = new HashSet<>(column());
            rows.remove("port");
            rows.forEach(Integer::parseInt);
        }
    }

    public static class ByPolling {
        static {
            Deque<String> rows = new ArrayDeque<>(column());
            rows.poll();
            sum(rows);
        }
    }

    public static class ByPredicate {
        static {
            List<String> rows = column();
            rows.removeIf(row -> row.startsWith("p"));
            rows.stream().mapToInt(Integer::parseInt).sum();
        }
    }

    public static class ByIterator {
        static {
            List<String> rows = column();
            Iterator<String> each = rows.iterator();
            each.next();
            each.remove();
            sum(rows);
        }
    }

    public static class ByRetaining {
        static {
            List<String> rows = column();
            rows.retainAll(List.of("80"));
            sum(rows);
        }
    }

    public static class ByReplacing {
        static {
            List<String> rows = column();
            rows.replaceAll(row -> "1");
            sum(rows);
        }
    }

    public static class BySublist {
        static {
            List<String> rows = column();
            rows.subList(0, 1).clear();
            sum(rows);
        }
    }

    public static class FromMap {
        static {
            Map<String, String> ports = new HashMap<>(Map.of("name", "port", "http", "80"));
            ports.remove("name");
            sum(ports.values());
            ports.forEach((name, port) -> Integer.parseInt(port));
        }
    }

    public static class Shared {
        static final List<String> ROWS = column();
    }

    public static class FromAnotherClass {
        static {
            Shared.ROWS.remove(0);
            if (Shared.ROWS.size() != 1) throw new IllegalStateException("the header is still there");
            sum(Shared.ROWS);
        }
    }
}
