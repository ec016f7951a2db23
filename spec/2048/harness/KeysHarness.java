import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Prints a first line with the keys whose methods move tiles, and then runs Peli. On the screen
 * alone, a key that calls no method looks just like a method that is empty.
 */
public final class KeysHarness {
    private static final int LAST = 3;

    private KeysHarness() {}

    public static void main(String[] args) throws Throwable {
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        String working = (slides("siirraOikealle", 0, 1) ? " o" : "")
                + (slides("siirraVasemmalle", 0, -1) ? " v" : "")
                + (slides("siirraYlos", -1, 0) ? " y" : "")
                + (slides("siirraAlas", 1, 0) ? " a" : "");
        System.out.flush();
        System.setOut(out);
        out.println("Keys whose methods work:" + working);
        try {
            runPeli();
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    /** Tells whether a method takes a lone tile to the wall from every cell. */
    private static boolean slides(String method, int dy, int dx) {
        try {
            Object board = make(Peliruudukko.class);
            for (int y = 0; y <= LAST; y++) {
                for (int x = 0; x <= LAST; x++) {
                    int[][] grid = new int[LAST + 1][LAST + 1];
                    grid[y][x] = 1;
                    call(board, "setTaulukko", (Object) grid);
                    call(board, method);
                    if (((int[][]) call(board, "getTaulukko"))[end(y, dy)][end(x, dx)] != 1) {
                        return false;
                    }
                }
            }
            return true;
        } catch (ReflectiveOperationException | RuntimeException failure) {
            return false;
        }
    }

    private static int end(int from, int step) {
        return Math.max(0, Math.min(from + LAST * step, LAST));
    }

    private static void runPeli() throws ReflectiveOperationException {
        Method main = find(Peli.class, "main", 1);
        main = main == null ? find(Peli.class, "main", 0) : main;
        if (main == null) {
            throw new NoSuchMethodException("Peli.main");
        }
        Object game = Modifier.isStatic(main.getModifiers()) ? null : make(Peli.class);
        main.invoke(game, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }

    private static Object make(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static Object call(Object owner, String name, Object... arguments) throws ReflectiveOperationException {
        Method method = find(owner.getClass(), name, arguments.length);
        if (method == null) {
            throw new NoSuchMethodException(name);
        }
        return method.invoke(owner, arguments);
    }

    private static Method find(Class<?> type, String name, int parameters) {
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == parameters) {
                method.setAccessible(true);
                return method;
            }
        }
        return null;
    }
}
