package umpire.jvm;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * Keeps the standard output of a harness or a driver apart from the program's. Their uses of System.out and
 * System.setOut are retargeted here, so the program can neither replace nor close what they print to.
 */
public final class Streams {
    /** Stands in for System.out. */
    public static volatile PrintStream out = System.out;

    /** Where the program's output belongs, whichever way it is written. */
    private static volatile PrintStream destination;

    private Streams() {}

    /** Stands in for System.setOut. */
    public static void setOut(PrintStream stream) {
        Descriptor.deliver();
        destination = stream instanceof View view ? view.target : stream;
        // A view would bypass the methods that a subclass overrides.
        boolean plain = destination != null && destination.getClass() == PrintStream.class;
        out = plain ? new View(destination) : destination;
        System.setOut(plain ? new View(destination) : destination);
    }

    /** Drops what the program writes past System.out, until the next setOut. */
    public static void dropStrays() {
        destination = null;
    }

    /** Takes what the program wrote past System.out. */
    static void stray(byte[] bytes) {
        PrintStream to = destination;
        if (to != null) {
            to.write(bytes, 0, bytes.length);
        }
    }

    /** A stream that can be closed without closing the one behind it. */
    private static final class View extends PrintStream {
        private final PrintStream target;

        View(PrintStream target) {
            super(new Forwarder(target), false, StandardCharsets.UTF_8);
            this.target = target;
        }
    }

    /** Lets the stray bytes go first, as they were written first. */
    private static final class Forwarder extends OutputStream {
        private final PrintStream target;

        Forwarder(PrintStream target) {
            this.target = target;
        }

        @Override
        public void write(int b) {
            Descriptor.deliver();
            target.write(b);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            Descriptor.deliver();
            target.write(bytes, offset, length);
        }

        @Override
        public void flush() {
            Descriptor.deliver();
            target.flush();
        }

        @Override
        public void close() {
            flush();
        }
    }
}
