package umpire.jvm;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * Keeps the standard output of a harness or a driver apart from the program's. Their uses of System.out,
 * setOut and exit are retargeted here, so the program can neither replace nor close what they print to.
 */
public final class Streams {
    /** Stands in for System.out. */
    public static volatile PrintStream out = System.out;

    /** Where the program's output belongs, whichever way it is written. */
    private static volatile PrintStream destination;

    /** Tells umpire that a harness has finished; see machine.go. A driver has none. */
    static volatile String seal = System.clearProperty("umpire.seal");

    private static volatile PrintStream real;
    private static volatile boolean harnessSpokeLast;

    private Streams() {}

    /** Begins a case. */
    static void begin(PrintStream stream) {
        real = stream;
        harnessSpokeLast = false;
        setOut(stream);
    }

    /** Records that the harness has come to its own end. */
    static void finish() {
        if (seal != null) {
            Descriptor.deliver();
            real.print(seal + (harnessSpokeLast ? '!' : '.'));
            real.flush();
        }
    }

    /** Excuses a program's System.exit, unless what it has printed could be taken for the harness's last words. */
    static void leave() {
        Descriptor.deliver();
        if (harnessSpokeLast) {
            finish();
        }
    }

    /** Stands in for System.exit. */
    public static void exit(int status) {
        finish();
        Exit.exit(status);
    }

    /** Stands in for System.setOut. */
    public static void setOut(PrintStream stream) {
        Descriptor.deliver();
        destination = stream instanceof View view ? view.target : stream;
        // A view would bypass the methods that a subclass overrides.
        boolean plain = destination != null && destination.getClass() == PrintStream.class;
        out = plain ? new View(destination, true) : destination;
        System.setOut(plain ? new View(destination, false) : destination);
    }

    /** Drops what the program writes past System.out, until the next setOut. */
    public static void dropStrays() {
        destination = null;
    }

    /** Takes what the program wrote past System.out. */
    static void stray(byte[] bytes) {
        PrintStream to = destination;
        if (to != null) {
            noteWrite(to, false, bytes, 0, bytes.length);
            to.write(bytes, 0, bytes.length);
        }
    }

    private static void noteWrite(PrintStream to, boolean byHarness, byte[] bytes, int offset, int length) {
        for (int i = offset; to == real && i < offset + length; i++) {
            if (!Character.isWhitespace(bytes[i])) {
                // A harness that has taken the program's output may just be passing it on.
                harnessSpokeLast = byHarness && destination == real;
                return;
            }
        }
    }

    /** A stream that can be closed without closing the one behind it. */
    private static final class View extends PrintStream {
        private final PrintStream target;

        View(PrintStream target, boolean ofHarness) {
            super(new Forwarder(target, ofHarness), false, StandardCharsets.UTF_8);
            this.target = target;
        }
    }

    /** Lets the stray bytes go first, as they were written first. */
    private static final class Forwarder extends OutputStream {
        private final PrintStream target;
        private final boolean ofHarness;

        Forwarder(PrintStream target, boolean ofHarness) {
            this.ofHarness = ofHarness;
            this.target = target;
        }

        @Override
        public void write(int b) {
            Descriptor.deliver();
            noteWrite(target, ofHarness, new byte[] {(byte) b}, 0, 1);
            target.write(b);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            Descriptor.deliver();
            noteWrite(target, ofHarness, bytes, offset, length);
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
