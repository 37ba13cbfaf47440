// Scanner and PrintWriter open files only through their other constructors.
// expect: none
package cases;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Scanner;

public class OverloadsThatStayInMemory {
    public static class Banner {
        static final String WORD = new Scanner("hello world").next();
        static final PrintWriter BUFFER = new PrintWriter(new StringWriter());
        static final PrintWriter CONSOLE = new PrintWriter(System.out, true);
    }
}
