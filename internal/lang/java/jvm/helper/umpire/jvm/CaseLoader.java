package umpire.jvm;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

/** One copy of the submission's classes, and so of their static state. */
final class CaseLoader extends ClassLoader {
    private static final MethodType MAIN = MethodType.methodType(void.class, String[].class);

    /** The release from which main may be an instance method, or lack its parameter. */
    private static final int RELAXED_MAIN = 25;

    private final Map<String, byte[]> classes;
    private final Map<String, MethodHandle> mains = new HashMap<>();

    CaseLoader(ClassLoader parent, Map<String, byte[]> classes) {
        super(parent);
        this.classes = classes;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] code = classes.get(name);
        if (code == null) {
            return name.startsWith("java.") ? Class.forName(name, false, null) : getParent().loadClass(name);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }

    /** Returns what the java command would call, or null if that is not plain to see. */
    MethodHandle main(String name) {
        MethodHandle main = mains.get(name);
        if (main == null) {
            try {
                main = findMain(loadClass(name, false));
            } catch (ReflectiveOperationException | LinkageError | SecurityException e) {
                return null;
            }
            mains.put(name, main);
        }
        return main;
    }

    static MethodHandle findMain(Class<?> type) throws ReflectiveOperationException {
        Method main;
        try {
            main = type.getMethod("main", String[].class);
        } catch (NoSuchMethodException e) {
            main = null;
        }
        if (main == null || !Modifier.isStatic(main.getModifiers())) {
            return findRelaxedMain(type);
        }
        if (main.getReturnType() != void.class) {
            return null;
        }
        main.setAccessible(true);
        return MethodHandles.lookup().unreflect(main);
    }

    private static MethodHandle findRelaxedMain(Class<?> type) throws ReflectiveOperationException {
        boolean inherits = type.getSuperclass() != Object.class || type.getInterfaces().length > 0;
        if (Runtime.version().feature() < RELAXED_MAIN || inherits) {
            return null;
        }
        Method main;
        try {
            main = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException e) {
            main = type.getDeclaredMethod("main");
        }
        if (Modifier.isPrivate(main.getModifiers()) || main.getReturnType() != void.class) {
            return null;
        }
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
        MethodHandle handle = lookup.unreflect(main);
        if (!Modifier.isStatic(main.getModifiers())) {
            var constructor = type.getDeclaredConstructor();
            if (Modifier.isPrivate(constructor.getModifiers()) || Modifier.isAbstract(type.getModifiers())) {
                return null;
            }
            handle = MethodHandles.foldArguments(handle, lookup.unreflectConstructor(constructor));
        }
        return main.getParameterCount() == 0 ? MethodHandles.dropArguments(handle, 0, MAIN.parameterList()) : handle;
    }
}
