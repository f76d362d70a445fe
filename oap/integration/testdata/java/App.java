import java.net.InetAddress;
import java.net.ServerSocket;

/** Listens on PORT, so that the agent has a JVM to report on. */
public class App {
    public static void main(String[] args) throws Exception {
        var listener = new ServerSocket(Integer.parseInt(System.getenv("PORT")), 0, InetAddress.getByName("127.0.0.1"));
        while (true) {
            listener.accept().close();
        }
    }
}
