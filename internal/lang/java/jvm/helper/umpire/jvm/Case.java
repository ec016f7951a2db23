package umpire.jvm;

import java.io.BufferedInputStream;

/** One run of a program: its streams, and its one reply. */
final class Case {
    /** Beyond this a fresh run takes over, which knows how to abridge error output. */
    private static final int STDERR_LIMIT = 4 << 20;

    /** How often a program may catch the end of its case before the JVM is given up. */
    private static final int CATCHES = 1000;

    /** Unwinds a program whose case is over. */
    private static final class Over extends Error {
        private static final long serialVersionUID = 1L;

        Over() {
            super(null, null, false, false);
        }
    }

    private static final Over OVER = new Over();

    final Sink stdout;

    private final Wire wire;
    private final int serial;
    private final ThreadGroup threads = Thread.currentThread().getThreadGroup();
    private final Sink stderr = new Sink(this, STDERR_LIMIT, Wire.UNSURE);
    private boolean over;
    private int catches;

    Case(Wire wire, int serial, int outputLimit) {
        this.wire = wire;
        this.serial = serial;
        stdout = new Sink(this, outputLimit, Wire.FLOODED);
    }

    void begin(Source input) {
        System.setIn(new BufferedInputStream(input));
        System.setOut(Sink.printer(stdout));
        System.setErr(Sink.printer(stderr));
        Exit.intercept(null);
        Exit.current = this;
    }

    /**
     * Ends the case in mid-run, and returns what to throw. The reply goes out first, since
     * the catch and finally blocks that now run would not have run in a JVM of its own.
     */
    synchronized Error cut(int end, int status) {
        stopIfOver();
        if (threads.activeCount() > 1) {
            abandon(end, status);
        }
        over = true;
        wire.reply(serial, end, Wire.UNWINDING, status, stdout, stderr);
        return OVER;
    }

    synchronized void stopIfOver() {
        if (over) {
            if (++catches > CATCHES) {
                Runtime.getRuntime().halt(0);
            }
            throw OVER;
        }
    }

    synchronized boolean isOver() {
        return over;
    }

    /** Ends the case, and with it the JVM. */
    synchronized void abandon(int end, int status) {
        if (!over) {
            wire.reply(serial, end, Wire.SPENT, status, stdout, stderr);
        }
        Runtime.getRuntime().halt(0);
    }

    /** Ends the case in a JVM that is fit for the next. */
    synchronized void finish(int end, int status) {
        if (over) {
            wire.ready(serial);
        } else {
            wire.reply(serial, end, Wire.READY, status, stdout, stderr);
        }
    }
}
