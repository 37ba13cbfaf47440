// Wrapping System.in reads nothing.
// expect: none
package cases;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Scanner;

public class StandardInputOnlyWrapped {
    public static class Session {
        static final BufferedReader LINES = new BufferedReader(new InputStreamReader(System.in));
        static final Scanner WORDS = new Scanner(System.in);
    }
}
