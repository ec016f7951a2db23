package umpire.javac;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;

/** Collects compile errors. */
final class Problems implements DiagnosticListener<JavaFileObject> {
    private static final int LONGEST_MESSAGE = 2000;

    private record Problem(int source, long start, long end, long position, String code, String message) {}

    private final List<Problem> all = new ArrayList<>();

    @Override
    public void report(Diagnostic<? extends JavaFileObject> d) {
        if (d.getKind() == Diagnostic.Kind.ERROR) {
            String message = d.getMessage(Locale.ROOT);
            all.add(new Problem(d.getSource() instanceof Source source ? source.index : -1,
                    d.getStartPosition(), d.getEndPosition(), d.getPosition(), d.getCode(),
                    message.substring(0, Math.min(message.length(), LONGEST_MESSAGE))));
        }
    }

    void add(Source source, String message) {
        all.add(new Problem(source.index, -1, -1, -1, "", message));
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    void write(Wire wire) throws IOException {
        wire.number(all.size());
        for (Problem p : all) {
            wire.number(p.source);
            wire.number(p.start);
            wire.number(p.end);
            wire.number(p.position);
            wire.text(p.code);
            wire.text(p.message);
        }
    }
}
