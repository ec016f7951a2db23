package umpire.calls;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** An expression, as driver.go sends it. The letters of op are those of snippet.go. */
final class Node {
    final int op;
    final String name;
    final String type;
    final Node[] args;

    Node(ByteBuffer in) {
        op = in.getInt();
        name = text(in);
        type = text(in);
        args = new Node[in.getInt()];
        for (int i = 0; i < args.length; i++) {
            args[i] = new Node(in);
        }
    }

    static String text(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
