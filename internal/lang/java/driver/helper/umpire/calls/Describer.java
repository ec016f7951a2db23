package umpire.calls;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;

/** Writes one value or exception as a transcript does. */
final class Describer {
    private static final int MAX_DEPTH = 20;
    private static final int MAX_ITEMS = 100_000;
    private static final int MAX_CHARS = 1 << 20;
    private static final int MAX_MESSAGE = 300;

    private int items;
    private long chars;
    private boolean tooLarge;

    private Describer() {}

    static String describe(Object value, String[] getters) throws Refusal, ReflectiveOperationException {
        Describer d = new Describer();
        try {
            String described = d.value(value, getters, 0);
            return d.tooLarge ? "too_large" : described;
        } catch (Refusal | InvocationTargetException e) {
            throw e;
        } catch (Exception e) {
            // Walking a collection runs the program's code, or shows its stale view of a list.
            throw new InvocationTargetException(e);
        }
    }

    private String value(Object v, String[] getters, int depth) throws Refusal, ReflectiveOperationException {
        chars += v instanceof CharSequence ? ((CharSequence) v).length() : 0;
        tooLarge |= depth > MAX_DEPTH || items++ > MAX_ITEMS || chars > MAX_CHARS;
        if (v == null || tooLarge) {
            return "null";
        }
        Class<?> type = v.getClass();
        if (getters.length > 0 && Members.isOwn(type) && Members.has(new Typed(v, type), getters[0], true)) {
            return object(v, getters, depth); // even if it is also a list, say
        } else if (v instanceof Boolean || v instanceof Number && !Members.isOwn(type)) {
            return v.toString();
        } else if (v instanceof Enum && getters.length == 0) {
            return quote(((Enum<?>) v).name());
        } else if (v instanceof CharSequence || v instanceof Character || type.getName().startsWith("java.time.")) {
            return quote(v.toString());
        }
        List<String> parts = new ArrayList<>();
        if (type.isArray()) {
            for (int i = 0; i < Array.getLength(v) && !tooLarge; i++) {
                parts.add(value(Array.get(v, i), getters, depth + 1));
            }
        } else if (v instanceof Optional) {
            if (((Optional<?>) v).isPresent()) {
                parts.add(value(((Optional<?>) v).get(), getters, depth + 1));
            }
        } else if (v instanceof Collection) {
            for (var i = ((Collection<?>) v).iterator(); !tooLarge && i.hasNext(); ) {
                parts.add(value(i.next(), getters, depth + 1));
            }
        } else if (v instanceof Map) {
            for (var i = ((Map<?, ?>) v).entrySet().iterator(); !tooLarge && i.hasNext(); ) {
                Map.Entry<?, ?> entry = i.next();
                parts.add(value(entry.getKey(), getters, depth + 1) + ": " + value(entry.getValue(), getters, depth + 1));
            }
            Collections.sort(parts);
            return "{" + String.join(", ", parts) + "}";
        } else {
            return object(v, getters, depth);
        }
        // Unlike its class, this shows through an unmodifiable view.
        if (v instanceof Set && !((Set<?>) v).spliterator().hasCharacteristics(Spliterator.ORDERED)) {
            Collections.sort(parts);
        }
        return (v instanceof Set ? "set[" : "[") + String.join(", ", parts) + "]";
    }

    private String object(Object v, String[] getters, int depth) throws Refusal, ReflectiveOperationException {
        List<String> parts = new ArrayList<>();
        for (String getter : getters) {
            Object part = Members.call(new Typed(v, v.getClass()), getter, new Typed[0]).value;
            parts.add(getter + ": " + value(part, new String[0], depth + 1));
        }
        return nameOf(v.getClass()) + "{" + String.join(", ", parts) + "}";
    }

    /** Lambdas and anonymous classes go by the name of their superclass. */
    static String nameOf(Class<?> type) {
        return type.isAnonymousClass() || type.isSynthetic() ? nameOf(type.getSuperclass()) : type.getSimpleName();
    }

    static String thrown(Throwable e) {
        if (e.getClass() == InvocationTargetException.class && e.getCause() != null) {
            e = e.getCause();
        }
        if (e.getClass() == ExceptionInInitializerError.class && e.getCause() != null) {
            e = e.getCause();
        }
        StringBuilder s = new StringBuilder("throws ").append(nameOf(e.getClass()));
        for (Class<?> c = e.getClass().getSuperclass(); c != Exception.class && c != Throwable.class && c != Object.class; c = c.getSuperclass()) {
            s.append(" extends ").append(nameOf(c));
        }
        try {
            String place = quote(placeOf(e));
            s.append(", at ").append(place);
            String message = Objects.requireNonNullElse(e.getMessage(), "");
            s.append(", saying ").append(quote(message.substring(0, Math.min(message.length(), MAX_MESSAGE))));
        } catch (Exception | StackOverflowError inOverride) {
            // The class is all that is compared.
        }
        return s.toString();
    }

    /** Where a stack overflows is chance, so for that it is the least of the places on it. */
    private static String placeOf(Throwable e) {
        List<String> places = new ArrayList<>();
        for (StackTraceElement frame : e.getStackTrace()) {
            String name = frame.getClassName();
            if (frame.getModuleName() == null && frame.getFileName() != null && !name.startsWith("umpire.") && !name.startsWith("jdk.")) {
                places.add(frame.getFileName() + ":" + frame.getLineNumber());
            }
        }
        if (places.isEmpty()) {
            return "";
        }
        return e instanceof StackOverflowError ? Collections.min(places.subList(places.size() / 2, places.size())) : places.get(0);
    }

    static String quote(String text) {
        StringBuilder s = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            if (c == '"' || c == '\\') {
                s.append('\\').append(c);
            } else if (c == '\n') {
                s.append("\\n");
            } else if (c < ' ') {
                s.append(c < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(c));
            } else {
                s.append(c);
            }
        }
        return s.append('"').toString();
    }
}
