package umpire.fx;

import java.io.OutputStream;
import java.io.PrintStream;

/** Passes on what one thread prints, so that the program's own printing is not taken for the harness's. */
final class OwnOutput extends OutputStream {
    private final Thread owner = Thread.currentThread();
    private final PrintStream out;

    OwnOutput(PrintStream out) {
        this.out = out;
    }

    /** Drops what the program writes past System.out, too. */
    static void dropStrays() {
        try {
            Class.forName("umpire.jvm.Streams").getMethod("dropStrays").invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Screen runs only in a harness that umpire has started", e);
        }
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (Thread.currentThread() == owner) {
            out.write(bytes, offset, length);
            out.flush();
        }
    }
}
