import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Starts a submission that has no launcher. The closing line may come from run() or from here. */
public class Prog1 {
    public static void main(String[] args) throws Throwable {
        PrintStream out = System.out;
        Ending ending = new Ending(out);
        System.setOut(new PrintStream(ending, true, StandardCharsets.UTF_8));
        new TableTennisPlayerDatabase().run();
        System.out.flush();
        if (!ending.last.toString().toLowerCase().contains("normal termination")) {
            out.println("Normal Termination of Program 1");
        }
    }

    /** Passes output on, and remembers how it ended. */
    private static final class Ending extends OutputStream {
        private static final int KEPT = 60;
        private final StringBuilder last = new StringBuilder();
        private final PrintStream out;

        Ending(PrintStream out) {
            this.out = out;
        }

        @Override
        public void write(int b) {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            out.write(bytes, start, length);
            int kept = Math.min(length, KEPT);
            last.append(new String(bytes, start + length - kept, kept, StandardCharsets.ISO_8859_1));
            last.delete(0, Math.max(0, last.length() - KEPT));
        }

        @Override
        public void flush() {
            out.flush();
        }
    }
}
