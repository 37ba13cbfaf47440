/** Sends each failure through both logging libraries, to the files that their configurations name. */
public class Logged {
    public static void main(String[] arguments) {
        Incidents.fail(failure -> {
            org.slf4j.LoggerFactory.getLogger("shop.Server").error("GET /orders", failure);
            org.apache.logging.log4j.LogManager.getLogger("shop.Server").error("GET /orders", failure);
        });
    }
}
