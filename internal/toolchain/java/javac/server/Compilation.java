package umpire.javac;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The request "compile": the classes of the roots and of all that they need, or the errors. */
final class Compilation implements Server.Reply, TaskListener {
    private final Problems problems = new Problems();
    private final Set<Integer> used = new TreeSet<>();
    private final MemoryFiles files;

    Compilation(Javac javac, List<Source> sources) throws IOException {
        List<Source> roots = new ArrayList<>();
        for (Source source : sources) {
            if (source.root) {
                roots.add(source);
            }
        }
        files = new MemoryFiles(javac.platform, sources);
        JavacTask task = javac.task(files, problems, roots);
        task.addTaskListener(this);
        // Unlike call, generate lets a crash of the compiler through.
        try {
            task.generate();
        } catch (RuntimeException | AssertionError crash) {
            // Recovering from errors can trip javac up; its command line too shows just the errors.
            if (problems.isEmpty() || Javac.rootCause(crash) instanceof VirtualMachineError) {
                throw crash;
            }
        }
        if (!problems.isEmpty()) {
            files.classes.clear();
        }
    }

    @Override
    public void started(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.PARSE) {
            used.add(Source.indexOf(event.getSourceFile()));
        }
    }

    @Override
    public void write(Wire wire) throws IOException {
        problems.write(wire);
        wire.number(used.size());
        for (int index : used) {
            wire.number(index);
        }
        wire.number(files.classes.size());
        for (Map.Entry<String, ByteArrayOutputStream> entry : files.classes.entrySet()) {
            wire.text(entry.getKey());
            wire.bytes(entry.getValue().toByteArray());
        }
    }
}
