package umpire.fx;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.text.Font;

/** The JavaFX toolkit, which can start only once in a JVM and so serves all its cases. */
final class Toolkit {
    /** How long a JVM gets to end by itself, with the status of its own choosing. */
    private static final long GRACE_MILLIS = 300;

    private static boolean started;
    private static volatile int status;

    private Toolkit() {}

    /** Only starts the toolkit, which shows whether it can be done on this machine. */
    public static void main(String[] args) {
        start();
    }

    static synchronized void start() {
        if (started) {
            return;
        }
        started = true;
        CompletableFuture<Void> ready = new CompletableFuture<>();
        Thread main = Thread.currentThread();
        // The toolkit's threads take after this one. A warm JVM waits for those in main's group.
        Thread starter = new Thread(new ThreadGroup(main.getThreadGroup().getParent(), "JavaFX"), () -> {
            try {
                Platform.setImplicitExit(false);
                Platform.startup(() -> {});
                call(Font::getDefault);
                ready.complete(null);
                outlive(main);
            } catch (RuntimeException | Error | InterruptedException e) {
                ready.completeExceptionally(e);
            }
        });
        starter.setDaemon(true);
        starter.setContextClassLoader(ClassLoader.getSystemClassLoader());
        // The toolkit announces its settings, which a report would show as the program's words.
        PrintStream errors = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        starter.start();
        try {
            ready.join();
            System.setErr(errors);
        } catch (CompletionException e) {
            // On these words umpire runs main, to see whether the failure is its own.
            new PrintStream(new FileOutputStream(FileDescriptor.err), true).println("JavaFX does not start: " + e.getCause());
            Runtime.getRuntime().halt(1);
        }
    }

    /** Ends the JVM after its main thread, although the program may have left a timer running. */
    private static void outlive(Thread main) throws InterruptedException {
        main.join();
        Thread.sleep(GRACE_MILLIS);
        Runtime.getRuntime().halt(status);
    }

    /** Records the status with which the JVM is to end. */
    static void setStatus(int exitStatus) {
        status = exitStatus;
    }

    /** Works something out on the application thread, and throws what that throws. */
    static <T> T call(Supplier<T> task) {
        if (Platform.isFxApplicationThread()) {
            return task.get();
        }
        try {
            return CompletableFuture.supplyAsync(task, Platform::runLater).join();
        } catch (CompletionException e) {
            throw Toolkit.<RuntimeException>unchecked(e.getCause());
        }
    }

    /** Throws any exception as it is, so that a report shows the program's own. */
    @SuppressWarnings("unchecked")
    static <E extends Throwable> E unchecked(Throwable e) throws E {
        throw (E) e;
    }
}
