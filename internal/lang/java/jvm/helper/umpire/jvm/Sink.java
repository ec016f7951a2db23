package umpire.jvm;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Collects one output stream of one case. */
final class Sink extends OutputStream {
    /** The size of the buffer under the real System.out, which decides what goes unflushed. */
    private static final int BUFFER = 128;

    byte[] data = new byte[1024];
    int size;

    private final Case owner;
    private final int limit;
    private final int endAtLimit;

    Sink(Case owner, int limit, int endAtLimit) {
        this.owner = owner;
        this.limit = limit;
        this.endAtLimit = endAtLimit;
    }

    /** Wraps a stream as the JDK wraps a standard one. */
    static PrintStream printer(OutputStream stream) {
        return new PrintStream(new BufferedOutputStream(stream, BUFFER), true, StandardCharsets.UTF_8);
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        synchronized (owner) {
            owner.stopIfOver();
            int taken = Math.min(length, limit - size);
            if (taken > data.length - size) {
                data = Arrays.copyOf(data, (int) Math.min(limit, Math.max(4L * data.length, size + taken)));
            }
            System.arraycopy(bytes, offset, data, size, taken);
            size += taken;
            if (taken < length) {
                throw owner.cut(endAtLimit, 0);
            }
        }
    }
}
