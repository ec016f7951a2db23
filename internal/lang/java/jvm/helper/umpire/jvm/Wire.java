package umpire.jvm;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** The pipes to umpire. The other end is wire.go. */
final class Wire {
    // How a case ended.
    static final int EXITED = 0;
    static final int FLOODED = 1;
    static final int UNSURE = 2;

    // What the JVM does next.
    static final int READY = 0;
    static final int UNWINDING = 1;
    static final int SPENT = 2;

    private static final int HEADER = 6 * 4;

    private final DataInputStream in;
    private final OutputStream out;
    private final byte[] frame = new byte[1 << 16];

    /** Empty names mean the standard streams, which a program that may run here has no way to reach. */
    Wire(String requests, String replies) throws IOException {
        FileInputStream from = requests.isEmpty() ? new FileInputStream(FileDescriptor.in) : new FileInputStream(requests);
        in = new DataInputStream(new BufferedInputStream(from, 1 << 16));
        out = replies.isEmpty() ? new FileOutputStream(FileDescriptor.out) : new FileOutputStream(replies);
    }

    int readInt() throws IOException {
        return in.readInt();
    }

    byte[] readBytes() throws IOException {
        byte[] data = new byte[in.readInt()];
        in.readFully(data);
        return data;
    }

    String readString() throws IOException {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    /** Says only that the JVM awaits a case. */
    void ready(int serial) {
        // Should a stack overflow have swallowed the reply, this must not pass for it.
        header(serial, UNSURE, READY, 0, 0, 0);
        send(HEADER);
    }

    void reply(int serial, int end, int next, int status, Sink stdout, Sink stderr) {
        int length = HEADER + stdout.size + stderr.size;
        header(serial, end, next, status, stdout.size, stderr.size);
        if (length > frame.length) {
            send(HEADER);
            send(stdout.data, stdout.size);
            send(stderr.data, stderr.size);
            return;
        }
        System.arraycopy(stdout.data, 0, frame, HEADER, stdout.size);
        System.arraycopy(stderr.data, 0, frame, HEADER + stdout.size, stderr.size);
        send(length);
    }

    private void header(int... fields) {
        for (int i = 0; i < HEADER; i++) {
            frame[i] = (byte) (fields[i / 4] >> (24 - i % 4 * 8));
        }
    }

    private void send(int length) {
        send(frame, length);
    }

    private void send(byte[] data, int length) {
        try {
            out.write(data, 0, length);
        } catch (IOException e) {
            Runtime.getRuntime().halt(1);
        }
    }
}
