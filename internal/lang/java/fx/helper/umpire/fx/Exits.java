package umpire.fx;

import java.util.function.IntConsumer;

/** Not for harnesses: umpire retargets a program's Platform.exit here, so that the toolkit survives it. */
public final class Exits {
    /** Unwinds a handler that has called System.exit. */
    static final class Quit extends Error {
        private static final long serialVersionUID = 1L;

        Quit() {
            super(null, null, false, false);
        }
    }

    private static volatile boolean asked;

    private Exits() {}

    /** Stands in for Platform.exit. */
    public static void exit() {
        asked = true;
    }

    /** Stands in for Platform.setImplicitExit. A program without windows looks the same either way. */
    public static void setImplicitExit(boolean implicit) {
        // The toolkit must outlive every window.
    }

    static boolean asked() {
        return asked;
    }

    /** Begins a case, in which System.exit on any thread but the caller's ends the program alone. */
    static void watch() {
        asked = false;
        Thread harness = Thread.currentThread();
        IntConsumer handler = status -> {
            if (Thread.currentThread() != harness) {
                asked = true;
                throw new Quit();
            }
        };
        try {
            Class.forName("umpire.jvm.Exit").getMethod("intercept", IntConsumer.class).invoke(null, handler);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Screen runs only in a harness that umpire has started", e);
        }
    }
}
