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
