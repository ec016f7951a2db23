package umpire.javac;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.Tree;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;

/** Recognises the methods that the java launcher starts. */
final class Mains {
    private static final int NONE = 0;
    /** An instance method, or one that is not public or takes nothing, which JDK 25 and later start. */
    private static final int RELAXED = 1;
    private static final int CLASSIC = 2;

    private Mains() {}

    static int of(ClassTree type, boolean nested) {
        int best = NONE;
        for (Tree member : type.getMembers()) {
            if (member instanceof MethodTree method && method.getName().contentEquals("main")) {
                best = Math.max(best, of(type, nested, method));
            }
        }
        return best;
    }

    private static int of(ClassTree type, boolean nested, MethodTree method) {
        Set<Modifier> flags = method.getModifiers().getFlags();
        boolean isVoid = method.getReturnType() instanceof PrimitiveTypeTree p && p.getPrimitiveTypeKind() == TypeKind.VOID;
        if (!isVoid || flags.contains(Modifier.PRIVATE) || !(method.getParameters().isEmpty() || takesArguments(method))) {
            return NONE;
        }
        if (flags.contains(Modifier.STATIC)) {
            boolean isPublic = flags.contains(Modifier.PUBLIC) || type.getKind() == Tree.Kind.INTERFACE;
            return isPublic && takesArguments(method) ? CLASSIC : RELAXED;
        }
        Set<Modifier> owner = type.getModifiers().getFlags();
        boolean instantiable = type.getKind() != Tree.Kind.INTERFACE && !owner.contains(Modifier.ABSTRACT)
                && (!nested || owner.contains(Modifier.STATIC));
        return instantiable ? RELAXED : NONE;
    }

    private static boolean takesArguments(MethodTree method) {
        return method.getParameters().size() == 1
                && method.getParameters().get(0).getType() instanceof ArrayTypeTree array
                && Set.of("String", "java.lang.String").contains(array.getType().toString());
    }
}
