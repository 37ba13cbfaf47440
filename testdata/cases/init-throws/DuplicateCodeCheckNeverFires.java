// The enum checks its codes for duplicates, and there are none.
// expect: none
package cases;

import java.util.HashMap;
import java.util.Map;

public class DuplicateCodeCheckNeverFires {
    public enum Status {
        OK(200), MOVED(301), MISSING(404);

        private static final Map<Integer, Status> BY_CODE = new HashMap<>();
        final int code;

        static {
            for (Status status : values()) {
                if (BY_CODE.put(status.code, status) != null) throw new IllegalStateException("duplicate " + status);
            }
        }

        Status(int code) { this.code = code; }
    }
}
