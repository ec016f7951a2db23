package umpire.javac;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The request "compile": the classes of the roots and of all that they need, or the errors.
 * The request "study" adds their trees.
 */
final class Compilation implements Server.Reply, TaskListener {
    private final Problems problems = new Problems();
    private final Set<Integer> used = new TreeSet<>();
    private final List<CompilationUnitTree> units = new ArrayList<>();
    private final Map<Integer, byte[]> trees = new TreeMap<>();
    private final MemoryFiles files;

    Compilation(Javac javac, List<Source> sources, boolean study) throws IOException {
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
            if (study) {
                // Generating code rewrites the trees, so they are read first.
                task.analyze();
                for (CompilationUnitTree unit : units) {
                    trees.put(Source.indexOf(unit.getSourceFile()), Facts.of(task, unit));
                }
            }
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
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.PARSE) {
            units.add(event.getCompilationUnit());
        }
    }

    @Override
    public void write(Wire wire) throws IOException {
        problems.write(wire);
        wire.number(used.size());
        for (int index : used) {
            wire.number(index);
        }
        for (int index : used) {
            wire.bytes(trees.getOrDefault(index, new byte[0]));
        }
        wire.number(files.classes.size());
        for (Map.Entry<String, ByteArrayOutputStream> entry : files.classes.entrySet()) {
            wire.text(entry.getKey());
            wire.bytes(entry.getValue().toByteArray());
        }
    }
}
