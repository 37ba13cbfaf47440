// The map has entries that nobody knows, but the one that is asked for was put in last, so Zones never loads a zone.
// expect: none
package cases;

import java.util.HashMap;
import java.util.Map;

public class LastPutInUnknownMapIsFound {
    public static class Zones {
        private static final Map<String, Object> KNOWN = new HashMap<>();

        static {
            for (String id : java.util.TimeZone.getAvailableIDs()) {
                KNOWN.put(id, id);
            }
            KNOWN.put("Z", "universal");
        }

        public static final Object DEFAULT = get("Z");

        public static Object get(String id) {
            Object zone = KNOWN.get(id);
            return zone != null ? zone : new LoadedZone();
        }
    }

    public static class LoadedZone extends Zones {}
}
