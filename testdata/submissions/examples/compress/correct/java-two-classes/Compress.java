import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class Compress {
    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("Please give exactly two file names.");
            System.exit(-1);
        }
        try {
            RunEncoder encoder = new RunEncoder();
            for (byte b : Files.readAllBytes(Path.of(args[0]))) {
                encoder.accept(b);
            }
            Files.write(Path.of(args[1]), encoder.finish());
        } catch (IOException e) {
            e.printStackTrace();
            System.exit(-2);
        }
    }
}
