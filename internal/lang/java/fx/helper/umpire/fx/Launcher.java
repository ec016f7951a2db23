package umpire.fx;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import javafx.application.Application;
import javafx.stage.Stage;

/** Does what Application.launch does, which itself works only once in a JVM. */
final class Launcher {
    private static final String PARAMETERS = "com.sun.javafx.application.ParametersImpl";

    private Launcher() {}

    /** Starts the class that umpire has chosen, on the application thread. */
    static void launch(ClassLoader loader, Stage stage) throws Throwable {
        Constructor<? extends Application> constructor = Class.forName(System.getProperty("umpire.fx.application"), true, loader)
                .asSubclass(Application.class).getDeclaredConstructor();
        constructor.setAccessible(true);
        Application application;
        try {
            application = constructor.newInstance();
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
        giveNoArguments(application);
        application.init();
        application.start(stage);
    }

    private static void giveNoArguments(Application application) throws ReflectiveOperationException {
        Class<?> type = Class.forName(PARAMETERS);
        if (type.getModule().isExported(type.getPackageName())) {
            type.getMethod("registerParameters", Application.class, Application.Parameters.class)
                    .invoke(null, application, type.getConstructor().newInstance());
        }
    }
}
