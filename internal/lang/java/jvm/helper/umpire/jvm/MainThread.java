package umpire.jvm;

import java.lang.invoke.MethodHandle;

/**
 * Calls the program. This is loaded as a hidden class, whose frames the JVM leaves out of
 * stack traces, so that they end at the program's main as they do under the java command.
 */
final class MainThread extends Thread {
    private final Server server;

    MainThread(ThreadGroup group, Server server) {
        super(group, null, "main", server.stackSize);
        this.server = server;
    }

    @Override
    public void run() {
        try {
            while (true) {
                MethodHandle main = server.begin();
                Throwable uncaught = null;
                try {
                    Class.forName(server.entry, true, getContextClassLoader());
                    main.invokeExact(server.arguments);
                    Streams.finish();
                } catch (Throwable e) {
                    uncaught = e;
                }
                server.end(uncaught);
            }
        } catch (Throwable e) {
            // Either umpire has hung up, or it will now run the case afresh.
            Runtime.getRuntime().halt(1);
        }
    }
}
