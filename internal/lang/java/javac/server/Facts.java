package umpire.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The classes of one file as attributed trees, without what the compiler added. tree.go reads them. */
final class Facts extends TreeScanner<Void, Void> {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream(1 << 14);
    private final Map<String, Integer> words = new HashMap<>();
    private final Map<TypeElement, String> classes = new LinkedHashMap<>();
    private final Trees trees;
    private final SourcePositions positions;
    private final CompilationUnitTree unit;
    private TreePath path;

    /** Returns nothing if the trees cannot be read, which must not spoil the compilation. */
    static byte[] of(JavacTask task, CompilationUnitTree unit) {
        try {
            return new Facts(task, unit).read();
        } catch (RuntimeException | AssertionError | StackOverflowError failure) {
            return new byte[0];
        }
    }

    private Facts(JavacTask task, CompilationUnitTree unit) {
        trees = Trees.instance(task);
        positions = trees.getSourcePositions();
        this.unit = unit;
        path = new TreePath(unit);
    }

    private byte[] read() {
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree) {
                scan(declaration, null);
            }
        }
        word("");
        for (ImportTree clause : unit.getImports()) {
            // An import of a module has no identifier.
            Tree name = clause.getQualifiedIdentifier();
            if (name != null) {
                classOf(trees.getTypeMirror(new TreePath(path, name)));
            }
        }
        number(classes.size());
        for (Map.Entry<TypeElement, String> entry : classes.entrySet()) {
            Set<String> supertypes = new LinkedHashSet<>();
            addSupertypes(entry.getKey(), supertypes);
            word(entry.getValue());
            number(supertypes.size());
            for (String name : supertypes) {
                word(name);
            }
        }
        return out.toByteArray();
    }

    private static void addSupertypes(TypeElement type, Set<String> found) {
        addSupertype(type.getSuperclass(), found);
        for (TypeMirror implemented : type.getInterfaces()) {
            addSupertype(implemented, found);
        }
    }

    private static void addSupertype(TypeMirror type, Set<String> found) {
        if (type instanceof DeclaredType declared && declared.asElement() instanceof TypeElement element
                && found.add(element.getQualifiedName().toString())) {
            addSupertypes(element, found);
        }
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree == null) {
            return null;
        }
        long end = positions.getEndPosition(unit, tree);
        // Default constructors and implicit calls of super have no end.
        if (end < 0 && (tree instanceof MethodTree || tree instanceof ExpressionStatementTree)) {
            return null;
        }
        TreePath parent = path;
        path = new TreePath(parent, tree);
        word(tree.getKind().name());
        word(role(parent.getLeaf(), tree));
        number((int) positions.getStartPosition(unit, tree));
        number((int) end);
        describe(tree);
        tree.accept(this, null);
        word("");
        path = parent;
        return null;
    }

    private static String role(Tree parent, Tree tree) {
        if (parent instanceof VariableTree variable && variable.getInitializer() == tree) {
            return "value";
        } else if (parent instanceof MethodTree && tree instanceof VariableTree) {
            return "parameter";
        } else if (parent instanceof NewArrayTree array && array.getDimensions().contains(tree)) {
            return "size";
        } else if (parent instanceof ClassTree type && (type.getExtendsClause() == tree || type.getImplementsClause().contains(tree))) {
            return "supertype";
        }
        return "";
    }

    private void describe(Tree tree) {
        Object name = null;
        Tree written = null;
        ModifiersTree modifiers = null;
        Element constructor = null;
        if (tree instanceof IdentifierTree identifier) {
            name = identifier.getName();
        } else if (tree instanceof MemberSelectTree select) {
            name = select.getIdentifier();
        } else if (tree instanceof MemberReferenceTree reference) {
            name = reference.getName();
        } else if (tree instanceof VariableTree variable) {
            name = variable.getName();
            written = variable.getType();
            modifiers = variable.getModifiers();
        } else if (tree instanceof MethodTree method) {
            name = method.getName();
            written = method.getReturnType();
            modifiers = method.getModifiers();
        } else if (tree instanceof ClassTree type) {
            name = type.getSimpleName();
            modifiers = type.getModifiers();
        }
        TypeMirror type = trees.getTypeMirror(path);
        // Asking for the element of a tree without a type would set the compiler to work again.
        Element element = name == null || type == null ? null : trees.getElement(path);
        Object value = tree instanceof LiteralTree literal ? literal.getValue()
                : element instanceof VariableElement variable ? variable.getConstantValue() : null;
        if (tree instanceof NewClassTree && type != null) {
            constructor = trees.getElement(path);
        }
        word(tree instanceof PrimitiveTypeTree ? tree : name);
        word(written);
        word(element instanceof TypeElement named ? name(named) : classOf(type));
        word(element == null ? null : element.getKind().name());
        word(element != null && !(element instanceof TypeElement) && element.getEnclosingElement() instanceof TypeElement owner
                ? name(owner) : null);
        word(value);
        word(element instanceof ExecutableElement ? element : constructor);
        Set<Modifier> flags = modifiers == null ? Set.of() : element == null ? modifiers.getFlags() : element.getModifiers();
        number(flags.size());
        for (Modifier flag : flags) {
            word(flag);
        }
    }

    private String classOf(TypeMirror type) {
        while (type != null && type.getKind() == TypeKind.ARRAY) {
            type = ((ArrayType) type).getComponentType();
        }
        return type != null && type.getKind() == TypeKind.DECLARED ? name((TypeElement) ((DeclaredType) type).asElement()) : null;
    }

    private String name(TypeElement type) {
        String name = classes.get(type);
        if (name == null) {
            name = type.getQualifiedName().toString();
            // Anonymous classes have no name, and must not be taken for one another.
            if (name.isEmpty()) {
                name = "<anonymous " + classes.size() + ">";
            }
            classes.put(type, name);
        }
        return name;
    }

    /** Writes the number of a word, and the word itself the first time. */
    private void word(Object value) {
        String word = value == null ? "" : value.toString();
        Integer known = words.putIfAbsent(word, words.size());
        number(known == null ? words.size() - 1 : known);
        if (known == null) {
            byte[] bytes = word.getBytes(StandardCharsets.UTF_8);
            number(bytes.length);
            out.writeBytes(bytes);
        }
    }

    /** Writes a number from -1 up, seven bits to a byte. */
    private void number(int n) {
        for (n++; n >= 0x80; n >>>= 7) {
            out.write(n | 0x80);
        }
        out.write(n);
    }
}
