import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.Callable;

/**
 * Passes the program's output on, and puts the harness's lines into it, so that the two can be told
 * apart. Ours begin with "@ ", or with "@+ " where we had to break a line of the program's. Where the
 * program begins a line with "@", it gets a second one.
 */
final class ScriptedScreen extends OutputStream {
    private final PrintStream out;
    /** Takes the output of the calls that the harness makes for itself. */
    private ByteArrayOutputStream aside;
    private boolean ended;
    private boolean inLine;

    ScriptedScreen(PrintStream out) {
        this.out = out;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        if (aside != null) {
            aside.write(bytes, offset, length);
        } else if (!ended) {
            int start = offset;
            for (int i = offset; i < offset + length; i++) {
                if (bytes[i] == '@' && !inLine) {
                    out.write(bytes, start, i - start + 1);
                    start = i;
                }
                inLine = bytes[i] != '\n';
            }
            out.write(bytes, start, offset + length - start);
        }
    }

    void tell(String news) {
        System.out.flush();
        synchronized (this) {
            if (!ended) {
                out.print((inLine ? "\n@+ " : "@ ") + news.replace('\n', ' ') + "\n");
                inLine = false;
            }
        }
    }

    /** Makes calls that the program did not ask for. Returns null if they throw. */
    <T> T quietly(Callable<T> calls) {
        ByteArrayOutputStream before = divert(new ByteArrayOutputStream());
        try {
            return calls.call();
        } catch (Exception | StackOverflowError | AssertionError | LinkageError failure) {
            return null;
        } finally {
            divert(before);
        }
    }

    private ByteArrayOutputStream divert(ByteArrayOutputStream to) {
        System.out.flush();
        synchronized (this) {
            ByteArrayOutputStream before = aside;
            aside = to;
            return before;
        }
    }

    /** Returns what the calls of {@link #quietly} have printed so far. */
    String printedQuietly() {
        System.out.flush();
        return aside.toString();
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    synchronized void end() {
        out.flush();
        ended = true;
    }
}
