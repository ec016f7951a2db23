package umpire.jvm;

import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;

/** The settings of the JDK that a program may change. */
final class Globals {
    private final Locale locale = Locale.getDefault();
    private final Locale display = Locale.getDefault(Locale.Category.DISPLAY);
    private final Locale format = Locale.getDefault(Locale.Category.FORMAT);
    private final Properties live = System.getProperties();
    private final Properties saved = (Properties) live.clone();

    /** Puts everything back, and reports whether that undoes what the program did. */
    boolean restore() {
        Locale.setDefault(locale);
        Locale.setDefault(Locale.Category.DISPLAY, display);
        Locale.setDefault(Locale.Category.FORMAT, format);
        TimeZone.setDefault(null);
        if (live.equals(saved)) {
            return true;
        }
        Set<Object> keys = new HashSet<>(live.keySet());
        keys.addAll(saved.keySet());
        for (Object key : keys) {
            if (!Objects.equals(live.get(key), saved.get(key)) && mayBeRemembered(key)) {
                return false;
            }
        }
        live.clear();
        live.putAll(saved);
        return true;
    }

    /** The JDK reads many of its own properties only once. */
    private boolean mayBeRemembered(Object key) {
        return saved.containsKey(key)
                || key instanceof String name
                        && (name.startsWith("java") || name.startsWith("jdk.")
                                || name.startsWith("sun.") || name.startsWith("user."));
    }
}
