package umpire.calls;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Takes the steps on standard input, and reports each as soon as it is done, so that a
 * report cut short tells which step never returned.
 */
public final class Driver {
    /** Bytes kept of what a step prints: little where it can only be debugging. */
    private static final int MAX_PRINTED = 1 << 20;
    private static final int MAX_BESIDE_VALUE = 1 << 12;

    private static final class Capture extends ByteArrayOutputStream {
        @Override
        public synchronized void write(int b) {
            if (count < MAX_PRINTED) {
                super.write(b);
            }
        }

        @Override
        public synchronized void write(byte[] bytes, int from, int length) {
            super.write(bytes, from, Math.min(length, MAX_PRINTED - count));
        }

        synchronized String take(int limit) {
            String text = new String(buf, 0, Math.min(count, limit), StandardCharsets.UTF_8);
            reset();
            return text.replace("\r\n", "\n");
        }
    }

    private final PrintStream out = System.out;
    private final Capture capture = new Capture();
    private final Evaluator evaluator = new Evaluator();

    /** Starts each line. It is new for each case, so that the program cannot write a line of ours. */
    private final String mark;

    private Driver(String mark) {
        this.mark = mark;
    }

    /** Runs one case. */
    public static void main(String[] args) throws IOException {
        int threads = Thread.activeCount();
        ByteBuffer in = ByteBuffer.wrap(System.in.readAllBytes());
        new Driver(Node.text(in)).run(in);
        if (Thread.activeCount() > threads) {
            System.exit(0); // a thread that a method left running must not hold up the end
        }
    }

    private void run(ByteBuffer in) {
        report("started");
        for (int left = in.getInt(); left > 0; left--) {
            // Anew for each step, as the one before may have closed or replaced it.
            System.setOut(new PrintStream(capture, true, StandardCharsets.UTF_8));
            try {
                report(step(in));
            } catch (Refusal e) {
                report(e.getMessage());
                if (!e.getMessage().equals(Refusal.SKIPPED)) {
                    break;
                }
            } catch (ReflectiveOperationException | RuntimeException ours) {
                report("bug " + Describer.quote(ours.toString()));
                break;
            }
        }
    }

    private String step(ByteBuffer in) throws Refusal, ReflectiveOperationException {
        String variable = Node.text(in);
        String type = Node.text(in);
        String getters = Node.text(in);
        boolean hasValue = Boolean.parseBoolean(Node.text(in));
        String formerly = Node.text(in);
        Node expression = new Node(in);
        String result = "";
        try {
            Typed value = evaluator.evaluate(expression, formerly.split(" "));
            if (!variable.isEmpty()) {
                evaluator.declare(variable, type, value);
            }
            if (hasValue && value.type != void.class) {
                result = "returns " + Describer.describe(value.value, getters.isEmpty() ? new String[0] : getters.split(" "));
            }
        } catch (InvocationTargetException | SecurityException | Error e) {
            // The others come from loading or initialising a class, or from running out of stack or heap.
            result = Describer.thrown(e);
        }
        System.out.flush(); // brings in what was written past it
        String printed = capture.take(hasValue && result.isEmpty() ? MAX_PRINTED : MAX_BESIDE_VALUE);
        return printed.isEmpty() ? result : "prints " + Describer.quote(printed) + ", " + result;
    }

    private void report(String line) {
        byte[] bytes = (mark + line + "\n").getBytes(StandardCharsets.UTF_8);
        out.write(bytes, 0, bytes.length);
        out.flush();
    }
}
