package umpire.calls;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.List;

/** A value, with the type that the compiler would give it: null for the literal null. */
final class Typed {
    /** Each widens to those after it. */
    private static final List<Class<?>> NUMBERS =
            List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

    final Object value;
    final Class<?> type;

    Typed(Object value, Class<?> type) {
        this.value = value;
        this.type = type;
    }

    static Class<?> named(String name) throws Refusal {
        if (name.startsWith("?")) {
            throw Refusal.impossible(name.substring(1));
        } else if (name.endsWith("[]")) {
            return Array.newInstance(named(name.substring(0, name.length() - 2)), 0).getClass();
        } else if (name.equals("boolean")) {
            return boolean.class;
        } else if (name.equals("char")) {
            return char.class;
        }
        for (Class<?> number : NUMBERS) {
            if (number.getName().equals(name)) {
                return number;
            }
        }
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException e) {
            throw Refusal.impossible("there is no class " + name);
        }
    }

    static boolean converts(Class<?> from, Class<?> to, boolean boxing) {
        if (from == null) {
            return !to.isPrimitive();
        } else if (from.isPrimitive() != to.isPrimitive()) {
            if (!boxing) {
                return false;
            }
            MethodType holder = MethodType.methodType(from);
            Class<?> other = (from.isPrimitive() ? holder.wrap() : holder.unwrap()).returnType();
            return converts(other, to, false);
        } else if (from == to || !from.isPrimitive()) {
            return to.isAssignableFrom(from);
        }
        int rank = NUMBERS.indexOf(from == char.class ? short.class : from);
        return rank >= 0 && rank < NUMBERS.indexOf(to);
    }

    Class<?> actualType() {
        return value == null ? type : value.getClass();
    }

    String typeName() {
        return type == null ? "null" : type.getSimpleName();
    }

    /** Casts. */
    Typed as(Class<?> to) throws Refusal {
        if (!to.isPrimitive() && (value == null || to.isInstance(value))) {
            return new Typed(value, to);
        }
        Object number = value instanceof Character ? Integer.valueOf((Character) value) : value;
        if (number instanceof Number && (to == char.class || NUMBERS.contains(to))) {
            return new Typed(narrowed((Number) number, to), to);
        } else if (value instanceof Boolean && to == boolean.class) {
            return new Typed(value, to);
        }
        String actual = value == null ? "null" : value.getClass().getSimpleName();
        throw Refusal.impossible(actual + " cannot be used as " + to.getSimpleName());
    }

    private static Object narrowed(Number n, Class<?> to) {
        switch (to.getName()) {
            case "byte": return n.byteValue();
            case "short": return n.shortValue();
            case "char": return (char) n.intValue();
            case "int": return n.intValue();
            case "long": return n.longValue();
            case "float": return n.floatValue();
            default: return n.doubleValue();
        }
    }
}
