package umpire.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Finds members as the compiler does, but whatever their visibility. */
final class Members {
    private enum Phase { STRICT, BOXING, VARARGS }

    /** The methods of a class, its own before those that it inherits. */
    private static final ClassValue<List<Method>> METHODS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
            List<Method> all = new ArrayList<>();
            for (Method m : type.getDeclaredMethods()) {
                if (!m.isSynthetic() && (isOwn(type) || Modifier.isPublic(m.getModifiers()))) {
                    all.add(m);
                }
            }
            if (type != Object.class) {
                all.addAll(get(type.getSuperclass() == null ? Object.class : type.getSuperclass()));
            }
            for (Class<?> parent : type.getInterfaces()) {
                all.addAll(get(parent));
            }
            return all;
        }
    };

    private Members() {}

    /** Tells the program's classes from the JDK's. */
    static boolean isOwn(Class<?> type) {
        return !type.getModule().isNamed();
    }

    static Typed construct(Class<?> type, Typed[] args) throws Refusal, ReflectiveOperationException {
        if (Modifier.isAbstract(type.getModifiers()) || type.isEnum()) {
            throw Refusal.impossible(type.getSimpleName() + " is abstract or an enum, so new cannot make one");
        }
        List<Constructor<?>> all = Arrays.asList(type.getDeclaredConstructors());
        Constructor<?> chosen = choose(all, args);
        if (chosen == null) {
            throw lacks(type, "constructor", signature(type.getSimpleName(), args), all);
        }
        return new Typed(chosen.newInstance(values(chosen, args)), type);
    }

    /** Calls a static method if the receiver has no value. */
    static Typed call(Typed receiver, String name, Typed[] args) throws Refusal, ReflectiveOperationException {
        Class<?> actual = receiver.actualType();
        Method chosen = choose(named(receiver.type, name), args);
        if (chosen == null) {
            chosen = choose(named(actual, name), args);
        }
        if (chosen == null) {
            throw lacks(actual, "method", signature(name, args), METHODS.get(actual));
        }
        checkStatic(receiver, chosen);
        Object value = chosen.invoke(receiver.value, values(chosen, args));
        return typed(value, chosen.getReturnType(), chosen.getGenericReturnType());
    }

    /** Where the compiler would infer a type variable, the value's own class is the best guess. */
    static Typed typed(Object value, Class<?> erased, Type declared) {
        boolean known = value == null || declared instanceof Class || declared instanceof ParameterizedType;
        return new Typed(value, known ? erased : value.getClass());
    }

    static Field field(Typed receiver, String name) throws Refusal {
        Class<?> actual = receiver.actualType();
        List<Field> all = fields(actual);
        for (Field field : all) {
            if (field.getName().equals(name) && field.trySetAccessible()) {
                checkStatic(receiver, field);
                return field;
            }
        }
        throw lacks(actual, "field", name, all);
    }

    /** Reports whether the receiver has a method, or else a field, of this name. */
    static boolean has(Typed receiver, String name, boolean method) {
        Class<?> actual = receiver.actualType();
        if (method) {
            return !named(actual, name).isEmpty();
        }
        return fields(actual).stream().anyMatch(f -> f.getName().equals(name));
    }

    private static List<Field> fields(Class<?> actual) {
        List<Field> all = new ArrayList<>();
        for (Class<?> type = actual; type != null; type = type.getSuperclass()) {
            all.addAll(Arrays.asList(type.getDeclaredFields()));
        }
        all.addAll(Arrays.asList(actual.getFields()));
        return all;
    }

    private static void checkStatic(Typed receiver, Member member) throws Refusal {
        if (receiver.value == null && !Modifier.isStatic(member.getModifiers())) {
            throw Refusal.impossible(receiver.typeName() + "." + signature(member) + " must be static");
        }
    }

    private static List<Method> named(Class<?> type, String name) {
        List<Method> found = new ArrayList<>();
        for (Method m : METHODS.get(type)) {
            if (m.getName().equals(name)) {
                found.add(m);
            }
        }
        return found;
    }

    /** A private overload is the last resort, as a caller from outside would not see it. */
    private static <T extends Executable> T choose(List<T> candidates, Typed[] args) {
        for (boolean hidden : new boolean[] {false, true}) {
            for (Phase phase : Phase.values()) {
                T best = null;
                for (T c : candidates) {
                    if (Modifier.isPrivate(c.getModifiers()) == hidden && accepts(c, args, phase)
                            && c.trySetAccessible() && (best == null || isBetter(c, best))) {
                        best = c;
                    }
                }
                if (best != null) {
                    return best;
                }
            }
        }
        return null;
    }

    private static boolean accepts(Executable e, Typed[] args, Phase phase) {
        Class<?>[] parameters = e.getParameterTypes();
        int fixed = parameters.length - (phase == Phase.VARARGS ? 1 : 0);
        if (phase == Phase.VARARGS ? !e.isVarArgs() || args.length < fixed : args.length != fixed) {
            return false;
        }
        for (int i = 0; i < args.length; i++) {
            Class<?> to = i < fixed ? parameters[i] : parameters[fixed].getComponentType();
            if (!Typed.converts(args[i].type, to, phase != Phase.STRICT) || to.isPrimitive() && args[i].value == null
                    || i < fixed && args[i].value instanceof Collection && !holdsRightItems(e, i, args[i].value)) {
                return false;
            }
        }
        return true;
    }

    /** Reflection alone would let a list of Integer pass for a list of Double. */
    private static boolean holdsRightItems(Executable e, int i, Object collection) {
        Type[] declared = e.getGenericParameterTypes();
        if (declared.length != e.getParameterCount() || !(declared[i] instanceof ParameterizedType) || isOwn(collection.getClass())) {
            return true;
        }
        try {
            Type item = ((ParameterizedType) declared[i]).getActualTypeArguments()[0];
            for (Object value : (Collection<?>) collection) {
                if (value != null && item instanceof Class && !((Class<?>) item).isInstance(value)) {
                    return false;
                }
            }
        } catch (Exception staleView) {
            // The call itself shows what becomes of it.
        }
        return true;
    }

    /** Prefers the more specific. Where Java would call it ambiguous, the choice is at least always the same. */
    private static boolean isBetter(Executable a, Executable b) {
        return !isAsSpecific(b, a) && (isAsSpecific(a, b) || signature(a).compareTo(signature(b)) < 0);
    }

    private static boolean isAsSpecific(Executable a, Executable b) {
        Class<?>[] from = a.getParameterTypes();
        Class<?>[] to = b.getParameterTypes();
        for (int i = 0; i < Math.min(from.length, to.length); i++) {
            if (!Typed.converts(from[i], to[i], false)) {
                return false;
            }
        }
        return true;
    }

    private static Object[] values(Executable e, Typed[] args) {
        Object[] values = new Object[e.getParameterCount()];
        int fixed = values.length - (e.isVarArgs() && !accepts(e, args, Phase.BOXING) ? 1 : 0);
        if (fixed < values.length) {
            values[fixed] = Array.newInstance(e.getParameterTypes()[fixed].getComponentType(), args.length - fixed);
        }
        for (int i = 0; i < args.length; i++) {
            if (i < fixed) {
                values[i] = args[i].value;
            } else {
                Array.set(values[fixed], i - fixed, args[i].value);
            }
        }
        return values;
    }

    private static Refusal lacks(Class<?> type, String kind, String wanted, List<? extends Member> members) {
        TreeSet<String> have = new TreeSet<>();
        for (Member m : members) {
            if (!m.isSynthetic() && isOwn(m.getDeclaringClass()) == isOwn(type)) {
                have.add(signature(m));
            }
        }
        List<String> parts = new ArrayList<>(List.of(Describer.nameOf(type), kind, wanted));
        parts.addAll(have);
        return new Refusal("lacks " + String.join("\t", parts));
    }

    private static String signature(String name, Typed[] args) {
        StringJoiner s = new StringJoiner(", ", name + "(", ")");
        for (Typed arg : args) {
            boolean plainList = arg.value != null && arg.value.getClass() == ArrayList.class;
            Object item = plainList && !((List<?>) arg.value).isEmpty() ? ((List<?>) arg.value).get(0) : null;
            s.add(arg.typeName() + (item == null ? "" : "<" + item.getClass().getSimpleName() + ">"));
        }
        return s.toString();
    }

    private static String signature(Member m) {
        if (m instanceof Field) {
            return m.getName();
        }
        StringJoiner s = new StringJoiner(", ", (m instanceof Method ? m.getName() : m.getDeclaringClass().getSimpleName()) + "(", ")");
        for (Type parameter : ((Executable) m).getGenericParameterTypes()) {
            s.add(parameter.getTypeName().replaceAll("[\\p{L}\\p{N}_]+[.$]", ""));
        }
        return s.toString();
    }
}
