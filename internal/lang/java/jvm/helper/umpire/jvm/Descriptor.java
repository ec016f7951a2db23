package umpire.jvm;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;

/**
 * A pipe of our own in the place of descriptor 1, which FileDescriptor.out, /dev/stdout and child processes
 * write to. Its thread only keeps the pipe from filling: bytes are handed on when System.out is next used, so
 * that timing decides nothing.
 */
final class Descriptor extends Thread {
    /** Beyond this many bytes the thread hands them on itself, so that a flood meets its limit. */
    private static final int MOST_HELD = 1 << 20;

    private static volatile Descriptor diverted;

    private final Pipe pipe = Pipe.open();
    private final Selector selector = Selector.open();
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();

    private Descriptor() throws IOException {
        super(Thread.currentThread().getThreadGroup().getParent(), "standard output");
        setDaemon(true);
        pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
    }

    /** Diverts descriptor 1, and returns a stream to where it led. On Windows it is left as it is. */
    static PrintStream divert() throws IOException {
        try {
            Class<?> calls = Class.forName("sun.nio.ch.InheritedChannel");
            Method dup = calls.getDeclaredMethod("dup", int.class);
            Method dup2 = calls.getDeclaredMethod("dup2", int.class, int.class);
            dup.setAccessible(true);
            dup2.setAccessible(true);
            Descriptor ours = new Descriptor();
            Object sink = Class.forName("sun.nio.ch.SelChImpl").getMethod("getFDVal").invoke(ours.pipe.sink());
            Object real = Class.forName("sun.nio.ch.IOUtil").getMethod("newFD", int.class)
                    .invoke(null, dup.invoke(null, 1));
            dup2.invoke(null, sink, 1);
            diverted = ours;
            ours.start();
            Runtime.getRuntime().addShutdownHook(new Thread(Descriptor::deliver, "last output"));
            return Sink.printer(new FileOutputStream((FileDescriptor) real));
        } catch (ReflectiveOperationException absent) {
            return System.out;
        }
    }

    /** Hands on all that has been written to the descriptor so far. */
    static void deliver() {
        Descriptor ours = diverted;
        byte[] bytes = ours == null ? null : ours.take(1);
        if (bytes != null) {
            Streams.stray(bytes);
        }
    }

    /** Empties the pipe, and returns the bytes held if there are at least so many, or else null. */
    private synchronized byte[] take(int least) {
        // A channel closes itself if an interrupted thread reads from it.
        boolean interrupted = Thread.interrupted();
        try {
            while (held.size() < MOST_HELD && pipe.source().read(buffer.clear()) > 0) {
                held.write(buffer.array(), 0, buffer.position());
            }
        } catch (IOException closed) {
            diverted = null;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (held.size() < least) {
            return null;
        }
        byte[] bytes = held.toByteArray();
        held.reset();
        return bytes;
    }

    @Override
    public void run() {
        try {
            while (diverted != null) {
                selector.select();
                selector.selectedKeys().clear();
                byte[] bytes = take(MOST_HELD);
                if (bytes != null) {
                    Streams.stray(bytes);
                }
            }
        } catch (IOException closed) {
            diverted = null;
        }
    }
}
