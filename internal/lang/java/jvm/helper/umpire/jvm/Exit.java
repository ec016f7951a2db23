package umpire.jvm;

import java.util.function.IntConsumer;

/** Stands in for System.exit in classes whose constant pool was retargeted. */
public final class Exit {
    /** The case in progress; null in a fresh JVM. */
    static volatile Case current;

    private static volatile IntConsumer interceptor;

    private Exit() {}

    /**
     * Has System.exit call handler first, until the case ends or null is passed. A handler
     * that throws prevents the exit.
     */
    public static void intercept(IntConsumer handler) {
        interceptor = handler;
    }

    /** Ends the case, or else the JVM. It never returns. */
    public static void exit(int status) {
        IntConsumer handler = interceptor;
        if (handler != null) {
            handler.accept(status);
        }
        Streams.leave();
        Case running = current;
        if (running != null) {
            throw running.cut(Wire.EXITED, status);
        }
        System.exit(status);
    }
}
