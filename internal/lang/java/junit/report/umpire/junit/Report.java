package umpire.junit;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Talks to package suite for either JUnit. */
final class Report {
    /** Starts the message of a test whose body was left out; see tests.go. */
    private static final String UNCOMPILED = "it does not compile";

    /** The simple name of the class of tests, with which every id starts. */
    final String root;

    private final String className;
    private final String mark;
    private final PrintStream replies;
    private final List<String> request = new ArrayList<>();
    private final Map<String, String> ownFiles = new HashMap<>();

    /** Takes the paths of requests and replies, the class, and then each of the student's classes with its file. */
    Report(String[] args) throws IOException {
        InputStream in = args[0].isEmpty() ? System.in : new FileInputStream(args[0]);
        OutputStream out = args[1].isEmpty() ? System.out : new FileOutputStream(args[1]);
        replies = new PrintStream(out, false, StandardCharsets.UTF_8);
        BufferedReader lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
        mark = lines.readLine();
        for (String line = lines.readLine(); !line.isEmpty(); line = lines.readLine()) {
            request.add(line);
        }
        className = args[2];
        root = simple(className);
        for (int i = 3; i < args.length; i += 2) {
            ownFiles.put(args[i], args[i + 1]);
        }
    }

    static String simple(String binaryName) {
        return binaryName.substring(binaryName.lastIndexOf('.') + 1);
    }

    /** Runs the tests with streams that lead nowhere, and ends the JVM, whatever threads the program has left. */
    void run(Consumer<Class<?>> tests) {
        PrintStream errors = System.err;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        tell("ready", "", "");
        try {
            tests.accept(Class.forName(className, false, Report.class.getClassLoader()));
            tell("end", "", "");
        } catch (Throwable e) {
            errors.print("Exception in thread \"main\" ");
            e.printStackTrace(errors);
        }
        Runtime.getRuntime().halt(1);
    }

    private static boolean holds(String outer, String inner) {
        return inner.equals(outer) || inner.startsWith(outer) && "#$[".indexOf(inner.charAt(outer.length())) >= 0;
    }

    /** Says whether a test is to be run. One with parts is run whole, and only once. */
    boolean isPicked(String id) {
        boolean picked = false;
        for (String line : request) {
            String named = line.substring(1);
            if (line.startsWith("-") && holds(id, named)) {
                return false;
            }
            picked |= line.startsWith("+") && (holds(named, id) || holds(id, named));
        }
        return picked;
    }

    void tell(String event, String id, String message) {
        String line = message.replace("\r", "").replace('\n', '\r');
        replies.print("\n" + mark + "\t" + event + "\t" + id + "\t" + line + "\n");
        replies.flush();
    }

    /** Takes a title that says more than the id, or "". */
    void fail(String id, String title, Throwable error) {
        Throwable cause = error;
        String message = describe(error);
        for (int depth = 0; depth < 3 && cause.getCause() != null; depth++) {
            cause = cause.getCause();
            message += message.contains(describe(cause)) ? "" : "\ncaused by " + describe(cause);
        }
        // Where a timeout or an overflow strikes is a matter of chance.
        boolean byChance = cause instanceof StackOverflowError || message.contains("timed out after");
        tell("failed", id, title + "\n" + message + (byChance ? "" : place(cause)));
    }

    /** An assumption may fail in the tests, but not in the program. */
    void abort(String id, Throwable error) {
        if (place(error).isEmpty()) {
            tell("skipped", id, describe(error));
        } else {
            tell("failed", id, "the program tried to skip the test" + place(error));
        }
    }

    private static String describe(Throwable error) {
        String said;
        try {
            said = error.getMessage() == null ? "" : error.getMessage();
        } catch (RuntimeException | StackOverflowError e) {
            said = "";
        }
        said = said.substring(0, Math.min(said.length(), 4000));
        if (error instanceof AssertionError && !said.isEmpty() || said.startsWith(UNCOMPILED)) {
            return said;
        }
        return simple(error.getClass().getName()) + (said.isEmpty() ? "" : ": " + said);
    }

    private String place(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            String file = ownFiles.get(frame.getClassName().replaceFirst("(?<=.)\\$.*", ""));
            if (file != null && frame.getLineNumber() > 0) {
                return "\nat " + file + ":" + frame.getLineNumber();
            }
        }
        return "";
    }
}
