package umpire.jvm;

import java.io.InputStream;

/** The input of one case, as a pipe or a typist would deliver it. */
final class Source extends InputStream {
    private final byte[] data;
    private final boolean paced;
    private final byte[] mark;
    private final Sink output;
    private int position;
    private int marked = -1;

    /** The mark, which may be empty, goes into the output whenever a line is asked for. */
    Source(byte[] data, boolean paced, byte[] mark, Sink output) {
        this.data = data;
        this.paced = paced;
        this.mark = mark;
        this.output = output;
    }

    private void ask() {
        if (mark.length > 0 && marked < position && (position == 0 || data[position - 1] == '\n')) {
            marked = position;
            output.write(mark, 0, mark.length);
        }
    }

    @Override
    public int read() {
        ask();
        return position < data.length ? data[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (length == 0) {
            return 0;
        }
        ask();
        int count = Math.min(length, data.length - position);
        if (count == 0) {
            return -1;
        }
        for (int i = 0; paced && i < count; i++) {
            if (data[position + i] == '\n') {
                count = i + 1;
            }
        }
        System.arraycopy(data, position, into, offset, count);
        position += count;
        return count;
    }

    @Override
    public int available() {
        return paced ? 0 : data.length - position;
    }
}
