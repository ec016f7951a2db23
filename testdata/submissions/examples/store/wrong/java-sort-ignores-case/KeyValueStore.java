import java.io.*;
import java.util.*;

public class KeyValueStore {
    private static final File FILE = new File("store.properties");
    private static final Properties props = new Properties();

    public static void main(String[] args) throws IOException {
        if (FILE.exists()) {
            try (InputStream in = new FileInputStream(FILE)) {
                props.load(in);
            }
        }
        switch (args.length == 0 ? "" : args[0] + "/" + args.length) {
            case "set/3":
                props.setProperty(args[1], args[2]);
                save();
                break;
            case "get/2":
                require(args[1]);
                System.out.println(props.getProperty(args[1]));
                break;
            case "delete/2":
                require(args[1]);
                props.remove(args[1]);
                save();
                break;
            case "keys/1":
                List<String> keys = new ArrayList<>(props.stringPropertyNames());
                keys.sort(String.CASE_INSENSITIVE_ORDER);
                keys.forEach(System.out::println);
                break;
            default:
                System.err.println("Unknown command");
                System.exit(2);
        }
    }

    private static void require(String key) {
        if (!props.containsKey(key)) {
            System.err.println("No such key");
            System.exit(1);
        }
    }

    private static void save() throws IOException {
        try (OutputStream out = new FileOutputStream(FILE)) {
            props.store(out, null);
        }
    }
}
