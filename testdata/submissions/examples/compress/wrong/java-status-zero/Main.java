import java.io.*;

public class Main {
    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("Usage: java Main <input> <output>");
            System.exit(1);
        }
        try (InputStream in = new BufferedInputStream(new FileInputStream(args[0]));
             OutputStream out = new BufferedOutputStream(new FileOutputStream(args[1]))) {
            int next = in.read();
            while (next != -1) {
                int value = next;
                int count = 0;
                while (next == value && count < 255) {
                    count++;
                    next = in.read();
                }
                out.write(count);
                out.write(value);
            }
        } catch (IOException e) {
            System.err.println("Error: " + e.getMessage());
        }
    }
}
