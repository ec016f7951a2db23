package umpire.jvm;

import java.lang.invoke.MethodHandle;

/** Starts a harness or a driver in a fresh JVM, having set the streams up before any of the program runs. */
public final class Host {
    private Host() {}

    /** Takes the class to start, and whether the program could write past System.out. */
    public static void main(String[] args) throws Throwable {
        Streams.begin(Boolean.parseBoolean(args[1]) ? Descriptor.divert() : System.out);
        MethodHandle main = CaseLoader.findMain(Class.forName(args[0]));
        if (main == null) {
            throw new NoSuchMethodException(args[0] + " has no public static void main(String[] args)");
        }
        main.invokeExact(new String[0]);
        Streams.finish();
    }
}
