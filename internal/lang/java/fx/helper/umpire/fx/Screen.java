package umpire.fx;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.DialogPane;
import javafx.scene.control.TextInputControl;
import javafx.stage.Modality;
import javafx.stage.Stage;
import javafx.stage.Window;

/** A running JavaFX program as its user has it. Each action returns once the program has dealt with it. */
public final class Screen {
    /** How deep a handler may chain Platform.runLater and still be waited for. */
    private static final int ROUNDS = 3;

    /** How many dialogs in a row are closed, of a program that opens them without end. */
    private static final int MOST_DIALOGS = 20;

    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    private final AtomicInteger unfinished = new AtomicInteger();
    private Stage primary;
    private volatile Throwable crash;

    private Screen() {}

    /**
     * Starts the submission's Application on a new Stage, runs the script, and closes every window.
     * What the program throws while it starts is thrown here. What it prints is dropped.
     */
    public static void run(Consumer<Screen> script) {
        System.setOut(new PrintStream(new OwnOutput(System.out), false, StandardCharsets.UTF_8));
        OwnOutput.dropStrays();
        Toolkit.start();
        Toolkit.setStatus(1);
        Exits.watch();
        Screen screen = new Screen();
        try {
            screen.open(Thread.currentThread().getContextClassLoader());
            script.accept(screen);
            Toolkit.setStatus(0);
        } finally {
            screen.close();
        }
    }

    /** Returns the visible nodes of a class in all open windows, parents first. A program that has quit has none. */
    public <T> List<T> find(Class<T> type) {
        return read(() -> {
            List<T> found = new ArrayList<>();
            for (Window window : Window.getWindows()) {
                if (window.getScene() != null && !Exits.asked()) {
                    collect(window.getScene().getRoot(), type, found);
                }
            }
            return found;
        });
    }

    /** Types at the end of a field, key by key; a line break is Enter. A disabled field takes nothing. */
    public void type(TextInputControl field, String text) {
        act(field, () -> {
            field.requestFocus();
            field.end();
            text.codePoints().forEach(character -> strike(field, character));
        });
    }

    /** Clicks a node, unless it is disabled. */
    public void press(Node node) {
        act(node, () -> Input.click(node));
    }

    /** Works something out on the application thread, where nodes may be read safely. */
    public <T> T read(Supplier<T> question) {
        return Toolkit.call(question);
    }

    /** Returns what handlers have thrown since the last call. As on a desktop, the program goes on. */
    public List<Throwable> exceptions() {
        List<Throwable> taken = List.copyOf(uncaught);
        uncaught.removeAll(taken);
        return taken;
    }

    private void open(ClassLoader loader) {
        perform(() -> {
            Thread.currentThread().setContextClassLoader(loader);
            Thread.currentThread().setUncaughtExceptionHandler((thread, e) -> record(e));
            primary = new Stage();
            try {
                Launcher.launch(loader, primary);
            } catch (Exits.Quit e) {
                throw e;
            } catch (Throwable e) {
                crash = e;
            }
        });
        if (crash != null) {
            throw Toolkit.<RuntimeException>unchecked(crash);
        }
    }

    private void record(Throwable e) {
        if (!(e instanceof Exits.Quit)) {
            uncaught.add(e);
        }
    }

    /** A handler that throws at one key does not keep the user from the next. */
    private void strike(Node field, int character) {
        try {
            Input.strike(field, character);
        } catch (RuntimeException e) {
            record(e);
        }
    }

    private void act(Node target, Runnable action) {
        perform(() -> {
            if (!target.isDisabled() && !Exits.asked()) {
                action.run();
            }
        });
    }

    /** Does not wait for the action to return: it may be waiting for a dialog, which a user would close. */
    private void perform(Runnable action) {
        unfinished.incrementAndGet();
        Platform.runLater(() -> {
            try {
                action.run();
            } catch (RuntimeException | Error e) {
                record(e);
            } finally {
                unfinished.decrementAndGet();
            }
        });
        CompletableFuture<Void> settled = new CompletableFuture<>();
        settle(ROUNDS, MOST_DIALOGS, settled);
        settled.join();
    }

    /** Queues up behind whatever the program has left for later. */
    private void settle(int rounds, int dialogs, CompletableFuture<Void> settled) {
        Platform.runLater(() -> {
            try {
                if (dialogs > 0 && closeDialog()) {
                    settle(ROUNDS, dialogs - 1, settled);
                    return;
                } else if (rounds > 1) {
                    settle(rounds - 1, dialogs, settled);
                    return;
                }
                layOut();
            } catch (RuntimeException | Error e) {
                record(e);
            }
            settled.complete(null);
        });
    }

    /** Closes the newest Dialog, or window that an action waits for, and reports whether there was one. */
    private boolean closeDialog() {
        List<Window> windows = Window.getWindows();
        for (int i = windows.size() - 1; i >= 0; i--) {
            Window window = windows.get(i);
            boolean isDialog = window.getScene() != null && window.getScene().getRoot() instanceof DialogPane;
            boolean blocks = i > 0 && window instanceof Stage stage && (stage.getModality() != Modality.NONE || unfinished.get() > 0);
            if (window != primary && (isDialog || blocks)) {
                window.hide();
                return true;
            }
        }
        return false;
    }

    /** A new control has no skin, and so takes no events, until the next pulse or this. */
    private static void layOut() {
        for (Window window : List.copyOf(Window.getWindows())) {
            if (window.getScene() != null) {
                Parent root = window.getScene().getRoot();
                if (root.isNeedsLayout()) {
                    root.applyCss();
                    root.layout();
                }
            }
        }
    }

    private static <T> void collect(Node node, Class<T> type, List<T> found) {
        if (!node.isVisible()) {
            return;
        }
        if (type.isInstance(node)) {
            found.add(type.cast(node));
        }
        if (node instanceof Parent parent) {
            parent.getChildrenUnmodifiable().forEach(child -> collect(child, type, found));
        }
    }

    private void close() {
        for (Window window : read(() -> List.copyOf(Window.getWindows()))) {
            perform(() -> {
                // The program is over, and has no say in this.
                window.setOnHiding(null);
                window.setOnHidden(null);
                window.hide();
            });
        }
    }
}
