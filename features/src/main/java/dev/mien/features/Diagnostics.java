package dev.mien.features;

import dev.mien.core.internal.BuildInfo;
import dev.mien.core.internal.math.OpenBlas;
import dev.mien.core.math.Kernels;
import dev.mien.features.internal.OpenCv;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.bytedeco.javacpp.Loader;

/**
 * A report of the native libraries and numerical kernels that this process uses, for a startup log or a bug report.
 *
 * @param entries a one-line description for each component, keyed by component name, in display order
 * @param healthy whether every native library loaded; if not, the entry of the failed library contains advice
 */
public record Diagnostics(Map<String, String> entries, boolean healthy) {
    /** Creates a report with an unmodifiable copy of {@code entries}. */
    public Diagnostics {
        entries = Collections.unmodifiableMap(new LinkedHashMap<>(entries));
    }

    /**
     * Loads and queries the native libraries. A library that fails to load is reported in its entry; no exception is
     * thrown.
     *
     * @return the report
     */
    public static Diagnostics run() {
        Runtime runtime = Runtime.getRuntime();
        Map<String, String> entries = new LinkedHashMap<>();
        entries.put("Mien", BuildInfo.version());
        entries.put(
                "Java",
                Runtime.version() + ", " + runtime.availableProcessors() + " cores, maximum heap size "
                        + runtime.maxMemory() / 1_000_000 + " MB");
        entries.put("Platform", Loader.getPlatform());
        entries.put("SIMD", Kernels.get().description());
        boolean blasLoaded = probeLibrary(entries, "BLAS", OpenBlas::describeVendor);
        boolean openCvLoaded = probeLibrary(entries, "OpenCV", OpenCv::describe);
        return new Diagnostics(entries, blasLoaded && openCvLoaded);
    }

    private static boolean probeLibrary(
            Map<String, String> entries, String component, Supplier<String> descriptionSupplier) {
        try {
            entries.put(component, descriptionSupplier.get());
            return true;
        } catch (LinkageError e) {
            entries.put(component, String.valueOf(e.getMessage()));
            return false;
        }
    }

    /** {@return the entries, one per line} */
    @Override
    public String toString() {
        return entries.entrySet().stream()
                .map(entry -> String.format("%-9s %s", entry.getKey(), entry.getValue()))
                .collect(Collectors.joining(System.lineSeparator()));
    }
}
