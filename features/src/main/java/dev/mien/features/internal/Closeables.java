package dev.mien.features.internal;

import java.util.ArrayList;
import java.util.List;

/** Closes pipeline components, whose interfaces do not extend {@link AutoCloseable}, to release native memory. */
public final class Closeables {
    private Closeables() {}

    /** Closes every {@link AutoCloseable} component, then throws one exception with any failures as suppressed. */
    public static void closeAll(List<?> components) {
        List<Exception> failures = new ArrayList<>();
        for (Object component : components) {
            if (component instanceof AutoCloseable closeable) {
                try {
                    closeable.close();
                } catch (Exception e) {
                    failures.add(e);
                }
            }
        }
        if (!failures.isEmpty()) {
            IllegalStateException failure = new IllegalStateException(
                    "Failed to close " + failures.size() + " of " + components.size() + " components");
            failures.forEach(failure::addSuppressed);
            throw failure;
        }
    }
}
