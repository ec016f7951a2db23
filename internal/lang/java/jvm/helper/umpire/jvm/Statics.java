package umpire.jvm;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives a program's static fields their first values again. Its classes have been prepared by rewind.go. */
final class Statics {
    private final Map<Field, Object> blanks = new LinkedHashMap<>();
    private final List<Method> initialisers = new ArrayList<>();

    Statics(CaseLoader loader, Iterable<String> names) throws ClassNotFoundException {
        for (String name : names) {
            Class<?> type = loader.loadClass(name, false);
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
                    field.setAccessible(true);
                    blanks.put(field, Array.get(Array.newInstance(field.getType(), 1), 0));
                }
            }
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals("umpire$statics")) {
                    method.setAccessible(true);
                    initialisers.add(method);
                }
            }
        }
    }

    void rewind() throws ReflectiveOperationException {
        for (Map.Entry<Field, Object> blank : blanks.entrySet()) {
            blank.getKey().set(null, blank.getValue());
        }
        for (Method initialiser : initialisers) {
            initialiser.invoke(null);
        }
    }
}
