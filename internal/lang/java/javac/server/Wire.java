package umpire.javac;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The protocol's values: 32-bit numbers, and bytes, text and lists after their length. See requests.go. */
final class Wire {
    private final DataInputStream in;
    private final DataOutputStream out;

    Wire(InputStream in, OutputStream out) {
        this.in = new DataInputStream(new BufferedInputStream(in));
        this.out = new DataOutputStream(new BufferedOutputStream(out, 1 << 16));
    }

    int readNumber() throws IOException {
        return in.readInt();
    }

    boolean readFlag() throws IOException {
        return readNumber() != 0;
    }

    String readText() throws IOException {
        byte[] bytes = new byte[readNumber()];
        in.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    List<String> readTexts() throws IOException {
        List<String> texts = new ArrayList<>();
        for (int n = readNumber(); n > 0; n--) {
            texts.add(readText());
        }
        return texts;
    }

    void number(long n) throws IOException {
        out.writeInt((int) n);
    }

    void flag(boolean set) throws IOException {
        number(set ? 1 : 0);
    }

    void bytes(byte[] bytes) throws IOException {
        number(bytes.length);
        out.write(bytes);
    }

    void text(String text) throws IOException {
        bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    void texts(Collection<String> texts) throws IOException {
        number(texts.size());
        for (String text : texts) {
            text(text);
        }
    }

    void flush() throws IOException {
        out.flush();
    }
}
