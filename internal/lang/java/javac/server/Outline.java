package umpire.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.PackageTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Modifier;

/** The request "outline": what each file declares and mentions, from parsing alone. */
final class Outline extends TreeScanner<Void, Void> {
    private record Clause(String name, long start, long end) {}

    private record Type(String name, boolean nested, boolean isPublic, int main, boolean isAbstract, String parent,
            long start, long end) {}

    private final Problems problems;
    private Clause packageClause = new Clause("", 0, 0);
    private final List<Clause> imports = new ArrayList<>();
    private final List<Type> types = new ArrayList<>();
    private final Set<String> names = new TreeSet<>();

    static Server.Reply ofAll(Javac javac, List<Source> sources) throws IOException {
        List<Outline> outlines = parse(javac, sources);
        return wire -> {
            for (Outline outline : outlines) {
                outline.write(wire);
            }
        };
    }

    private static List<Outline> parse(Javac javac, List<Source> sources) throws IOException {
        List<Outline> outlines = new ArrayList<>();
        if (sources.isEmpty()) {
            return outlines;
        }
        Problems problems = new Problems();
        JavacTask task = javac.task(javac.platform, problems, sources);
        try {
            for (CompilationUnitTree unit : task.parse()) {
                Outline outline = new Outline(problems);
                outline.read(unit, Trees.instance(task).getSourcePositions());
                outlines.add(outline);
            }
        } catch (RuntimeException | StackOverflowError failure) {
            if (!(Javac.rootCause(failure) instanceof StackOverflowError)) {
                throw failure;
            }
            problems.add(sources.get(0), "the code is nested too deeply");
            outlines.add(new Outline(problems));
        }
        // A task for each file costs more, but keeps one file's errors from hiding another's.
        if (!problems.isEmpty() && sources.size() > 1) {
            outlines.clear();
            for (Source source : sources) {
                outlines.addAll(parse(javac, List.of(source)));
            }
        }
        return outlines;
    }

    private Outline(Problems problems) {
        this.problems = problems;
    }

    private void read(CompilationUnitTree unit, SourcePositions at) {
        PackageTree p = unit.getPackage();
        if (p != null) {
            packageClause = new Clause(p.getPackageName().toString(), at.getStartPosition(unit, p), at.getEndPosition(unit, p));
        }
        for (ImportTree i : unit.getImports()) {
            // An import of a module has no identifier.
            Tree name = i.getQualifiedIdentifier();
            if (name != null) {
                imports.add(new Clause(name.toString(), at.getStartPosition(unit, i), at.getEndPosition(unit, i)));
            }
        }
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree type) {
                declare("", type, unit, at);
                scan(type, null);
            }
        }
    }

    private void declare(String outer, ClassTree type, CompilationUnitTree unit, SourcePositions at) {
        String name = outer + type.getSimpleName();
        boolean isPublic = type.getModifiers().getFlags().contains(Modifier.PUBLIC);
        boolean isAbstract = type.getModifiers().getFlags().contains(Modifier.ABSTRACT);
        types.add(new Type(name, !outer.isEmpty(), isPublic, Mains.of(type, !outer.isEmpty()), isAbstract,
                simpleName(type.getExtendsClause()), at.getStartPosition(unit, type), at.getEndPosition(unit, type)));
        for (Tree member : type.getMembers()) {
            if (member instanceof ClassTree inner) {
                declare(name + "$", inner, unit, at);
            }
        }
    }

    private static String simpleName(Tree type) {
        if (type instanceof ParameterizedTypeTree generic) {
            return simpleName(generic.getType());
        }
        if (type instanceof MemberSelectTree qualified) {
            return qualified.getIdentifier().toString();
        }
        return type instanceof IdentifierTree plain ? plain.getName().toString() : "";
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void unused) {
        names.add(tree.getName().toString());
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
        names.add(tree.getIdentifier().toString());
        return super.visitMemberSelect(tree, unused);
    }

    private void write(Wire wire) throws IOException {
        problems.write(wire);
        write(wire, packageClause);
        wire.number(imports.size());
        for (Clause clause : imports) {
            write(wire, clause);
        }
        wire.number(types.size());
        for (Type type : types) {
            wire.text(type.name);
            wire.flag(type.nested);
            wire.flag(type.isPublic);
            wire.number(type.main);
            wire.flag(type.isAbstract);
            wire.text(type.parent);
            wire.number(type.start);
            wire.number(type.end);
        }
        wire.texts(names);
    }

    private static void write(Wire wire, Clause clause) throws IOException {
        wire.text(clause.name);
        wire.number(clause.start);
        wire.number(clause.end);
    }
}
