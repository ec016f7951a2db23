package umpire.jvm;

import java.io.InputStream;

/** The input of one case, as a pipe or a typist would deliver it. */
final class Source extends InputStream {
    private final byte[] data;
    private final boolean paced;
    private int position;

    Source(byte[] data, boolean paced) {
        this.data = data;
        this.paced = paced;
    }

    @Override
    public int read() {
        return position < data.length ? data[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (length == 0) {
            return 0;
        }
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
