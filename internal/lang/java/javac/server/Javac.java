package umpire.javac;

import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** The compiler, and the index of the JDK's classes that all requests share. */
final class Javac {
    private static final List<String> OPTIONS = List.of(
            "-proc:none", "-XDstringConcat=inline", "-g", "-implicit:class", "-Xlint:none", "-nowarn",
            "-Xmaxerrs", "1000");

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    final StandardJavaFileManager platform;

    Javac(List<String> libraries) throws IOException {
        platform = compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        platform.setLocation(StandardLocation.CLASS_PATH, libraries.stream().map(File::new).toList());
    }

    JavacTask task(JavaFileManager files, Problems problems, List<Source> roots) {
        return (JavacTask) compiler.getTask(Writer.nullWriter(), files, problems, OPTIONS, null, roots);
    }

    static Throwable rootCause(Throwable failure) {
        while (failure.getCause() != null) {
            failure = failure.getCause();
        }
        return failure;
    }
}
