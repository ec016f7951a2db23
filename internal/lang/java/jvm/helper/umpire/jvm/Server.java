package umpire.jvm;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/** Runs the cases of one author's programs, one after another, in this JVM. */
public final class Server implements Thread.UncaughtExceptionHandler {
    // The options, as in wire.go.
    private static final int STATELESS = 1;
    private static final int FILES = 2;
    private static final int SETTINGS = 4;
    private static final int HOSTS = 8;

    /** Files that a program left open are closed only by a collection. */
    private static final int CASES_PER_COLLECTION = 32;

    /** The class that the current case starts. */
    String entry;

    String[] arguments;

    int stackSize;

    private final Wire wire;
    private int options;
    private int outputLimit;
    private Map<String, byte[]> classes;
    /** Our driver's classes, which keep no state and so are loaded once. */
    private final Map<String, byte[]> sharedClasses = new HashMap<>();
    private final CaseLoader shared = new CaseLoader(ClassLoader.getSystemClassLoader(), sharedClasses);
    private Globals globals;
    private final ThreadGroup threads = new ThreadGroup(Thread.currentThread().getThreadGroup().getParent(), "main");
    private CaseLoader loader;
    /** The classes in a form whose static fields can be set again, if there is one. */
    private Map<String, byte[]> reopened;
    private Statics statics;
    private volatile Case current;
    private int serial;

    private Server(Wire wire) throws IOException {
        this.wire = wire;
        load();
    }

    /** Reads the program that the next cases are for. */
    private void load() throws IOException {
        loader = null;
        statics = null;
        classes = new HashMap<>();
        reopened = new HashMap<>();
        options = wire.readInt();
        outputLimit = wire.readInt();
        stackSize = wire.readInt();
        String seal = wire.readString();
        Streams.seal = seal.isEmpty() ? null : seal;
        readClasses(sharedClasses);
        readClasses(classes);
        readClasses(reopened);
        globals = has(SETTINGS) ? new Globals() : null;
    }

    private void readClasses(Map<String, byte[]> into) throws IOException {
        for (int n = wire.readInt(); n > 0; n--) {
            into.put(wire.readString(), wire.readBytes());
        }
    }

    /** Serves until the pipe named by the first argument ends. Replies go to the second. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Server server = new Server(new Wire(args[0], args[1]));
        Thread.setDefaultUncaughtExceptionHandler(server);
        Class<?> hidden;
        try (InputStream code = ClassLoader.getSystemResourceAsStream("umpire/jvm/MainThread.class")) {
            hidden = MethodHandles.lookup().defineHiddenClass(code.readAllBytes(), true).lookupClass();
        }
        Thread main = (Thread) hidden.getDeclaredConstructor(ThreadGroup.class, Server.class)
                .newInstance(server.threads, server);
        server.wire.ready(0);
        main.start();
    }

    private boolean has(int option) {
        return (options & option) != 0;
    }

    /** Waits for a case, sets the stage for it, and returns the method to call. */
    MethodHandle begin() throws IOException {
        while (true) {
            if (wire.readInt() != 0) {
                load();
            }
            serial = wire.readInt();
            entry = wire.readString();
            current = new Case(wire, serial, outputLimit);
            Source input = new Source(wire.readBytes(), wire.readInt() != 0, wire.readBytes(), current.stdout);
            arguments = new String[wire.readInt()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = wire.readString();
            }
            current.begin(input);
            if (!rewind() && (loader == null || !has(STATELESS))) {
                loader = new CaseLoader(shared, classes);
            }
            MethodHandle main = loader.main(entry);
            if (main != null) {
                Thread.currentThread().setContextClassLoader(loader);
                if (has(HOSTS)) {
                    Streams.begin(System.out);
                }
                return main;
            }
            current.finish(Wire.UNSURE, 0);
        }
    }

    /** Reports whether the classes of the last case are as good as new. */
    private boolean rewind() {
        if (reopened.isEmpty()) {
            return false;
        }
        try {
            if (statics == null) {
                loader = new CaseLoader(shared, reopened);
                statics = new Statics(loader, reopened.keySet());
            }
            statics.rewind();
            return true;
        } catch (ReflectiveOperationException | LinkageError e) {
            reopened.clear(); // an initialiser that fails must do so when its class is first used
            return false;
        }
    }

    /** Does what a JVM does once main is over, and clears the stage. */
    void end(Throwable uncaught) {
        if (uncaught instanceof OutOfMemoryError) {
            // The heap held more than this case, so the program may not be at fault.
            current.abandon(Wire.UNSURE, 0);
        }
        if (uncaught != null && !current.isOver()) {
            report(uncaught);
        }
        int status = uncaught == null ? 0 : 1;
        boolean alone = threads.activeCount() == 1 || !current.isOver() && awaitThreads();
        if (!alone || globals != null && !globals.restore()) {
            current.abandon(Wire.EXITED, status);
        }
        Thread.interrupted();
        if (has(FILES) && serial % CASES_PER_COLLECTION == 0) {
            System.gc();
        }
        if (uncaught instanceof NoClassDefFoundError) {
            // An earlier stack overflow may have struck while the JDK initialised a class.
            current.abandon(Wire.UNSURE, 0);
        }
        current.finish(Wire.EXITED, status);
    }

    /** The report would name the thread by a number that depends on earlier cases. */
    @Override
    public void uncaughtException(Thread thread, Throwable e) {
        current.abandon(Wire.UNSURE, 0);
    }

    private void report(Throwable uncaught) {
        try {
            Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            for (Throwable e = uncaught; e != null && seen.add(e); e = e.getCause()) {
                dropInitialiserFrames(e);
            }
            System.err.print("Exception in thread \"main\" ");
            uncaught.printStackTrace(System.err);
        } catch (RuntimeException | Error e) {
            current.abandon(Wire.UNSURE, 0);
        }
    }

    /** The java command initialises the main class without Class.forName. */
    private static void dropInitialiserFrames(Throwable e) {
        StackTraceElement[] frames = e.getStackTrace();
        int kept = frames.length;
        while (kept > 0 && frames[kept - 1].getClassName().equals("java.lang.Class")) {
            kept--;
        }
        if (kept < frames.length) {
            e.setStackTrace(Arrays.copyOf(frames, kept));
        }
    }

    /** Waits for the threads that keep a JVM alive, and reports whether no daemon is left. */
    private boolean awaitThreads() {
        while (true) {
            Thread[] alive = new Thread[threads.activeCount() + 1];
            int count = threads.enumerate(alive);
            boolean complete = count < alive.length;
            Thread awaited = null;
            for (int i = 0; i < count; i++) {
                if (alive[i] != Thread.currentThread() && !alive[i].isDaemon()) {
                    awaited = alive[i];
                }
            }
            if (awaited != null) {
                join(awaited);
            } else if (complete) {
                return count == 1;
            }
        }
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            // A main thread that has ended ignores interrupts; the caller asks again.
        }
    }
}
