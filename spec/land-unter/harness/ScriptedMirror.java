import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reaches into the student's classes, whose members are private and may have been changed. */
final class ScriptedMirror {
    private ScriptedMirror() {}

    /** Returns the field of that name, or else one that holds an array or a list of such items, or null. */
    static Field find(Class<?> owner, String name, Class<?> item) {
        Field found = null;
        for (Field field : owner.getDeclaredFields()) {
            boolean fits = field.getType().getComponentType() == item
                    || field.getGenericType().getTypeName().endsWith("<" + item.getName() + ">");
            if (fits && (found == null || field.getName().equals(name))) {
                found = field;
            }
        }
        return found;
    }

    /** Returns a view of the array or list that a field holds. */
    @SuppressWarnings("unchecked")
    static <T> List<T> items(Field field, Object owner) {
        Object value = field == null ? null : get(field, owner);
        if (value instanceof List) {
            return (List<T>) value;
        }
        return value instanceof Object[] ? Arrays.asList((T[]) value) : new ArrayList<>();
    }

    static Object get(Field field, Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    static void set(Field field, Object owner, Object value) {
        try {
            field.setAccessible(true);
            field.set(owner, value);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    static Object call(Object owner, String name, Object... arguments) throws ReflectiveOperationException {
        for (Method method : owner.getClass().getDeclaredMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                method.setAccessible(true);
                return method.invoke(owner, arguments);
            }
        }
        throw new NoSuchMethodException(name);
    }

    /** Returns what sets the static fields of a class, such as aiCount, back to what they are. */
    static Runnable keepStatics(Class<?> owner) {
        Map<Field, Object> kept = new HashMap<>();
        for (Field field : owner.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
                kept.put(field, get(field, null));
            }
        }
        return () -> kept.forEach((field, value) -> set(field, null, value));
    }

    /** Makes one player the other's equal, and puts it wherever the table keeps that other. */
    static void substitute(Table table, Player old, Player substitute) {
        for (Field field : Player.class.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                set(field, substitute, get(field, old));
            }
        }
        for (Field field : Table.class.getDeclaredFields()) {
            if (get(field, table) == old) {
                set(field, table, substitute);
            }
            List<Object> items = items(field, table);
            for (int i = 0; i < items.size(); i++) {
                if (items.get(i) == old) {
                    items.set(i, substitute);
                }
            }
        }
    }
}
