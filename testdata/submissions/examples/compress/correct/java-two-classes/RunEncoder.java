import java.io.ByteArrayOutputStream;

/** Collects bytes one at a time and turns them into (length, byte) pairs. */
class RunEncoder {
    private final ByteArrayOutputStream pairs = new ByteArrayOutputStream();
    private byte current;
    private int length;

    void accept(byte b) {
        if (b != current || length == 255) {
            endRun();
        }
        current = b;
        length++;
    }

    byte[] finish() {
        endRun();
        return pairs.toByteArray();
    }

    private void endRun() {
        if (length > 0) {
            pairs.write(length);
            pairs.write(current);
            length = 0;
        }
    }
}
