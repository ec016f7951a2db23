package umpire.javac;

import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;

/** Answers requests, each a name and a list of sources, until there are no more. It runs no submitted code. */
public final class Server {
    private static final int ANSWERED = 0;
    private static final int EXHAUSTED = 1;
    private static final int FAILED = 2;

    /** The finished work of a request, so that a failure never leaves half a reply. */
    interface Reply {
        void write(Wire wire) throws IOException;
    }

    private Server() {}

    /**
     * Takes the files to read requests from and to write replies to, where empty names mean the standard
     * streams, and then the jars that sources may use.
     */
    public static void main(String[] args) throws IOException {
        Wire wire = args[0].isEmpty() ? new Wire(System.in, System.out)
                : new Wire(new FileInputStream(args[0]), new FileOutputStream(args[1]));
        Javac javac = new Javac(List.of(args).subList(2, args.length));
        while (true) {
            String request;
            try {
                request = wire.readText();
            } catch (EOFException end) {
                return;
            }
            List<Source> sources = Source.readAll(wire);
            Reply reply;
            try {
                reply = answer(javac, request, sources);
            } catch (IOException | RuntimeException | Error failure) {
                refuse(wire, failure);
                // The compiler's shared state is not to be trusted now.
                return;
            }
            wire.number(ANSWERED);
            reply.write(wire);
            wire.flush();
        }
    }

    private static Reply answer(Javac javac, String request, List<Source> sources) throws IOException {
        return switch (request) {
            case "outline" -> Outline.ofAll(javac, sources);
            case "compile" -> new Compilation(javac, sources, false);
            case "study" -> new Compilation(javac, sources, true);
            default -> throw new IllegalArgumentException("unknown request " + request);
        };
    }

    private static void refuse(Wire wire, Throwable failure) throws IOException {
        Throwable cause = Javac.rootCause(failure);
        if (cause instanceof StackOverflowError) {
            wire.number(EXHAUSTED);
            wire.text("the code is nested too deeply");
        } else if (cause instanceof OutOfMemoryError) {
            wire.number(EXHAUSTED);
            wire.text("it ran out of memory");
        } else {
            wire.number(FAILED);
            wire.text(cause.toString());
        }
        wire.flush();
    }
}
