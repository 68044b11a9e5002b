package dev.mien.core.internal.math;

import dev.mien.core.internal.NativeLibraryLoader;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;
import org.bytedeco.openblas.global.openblas_nolapack;

/**
 * Loads OpenBLAS and sets its process-wide thread count to 1. Mien parallelizes over items instead: nested
 * parallelism would oversubscribe the processors and make results depend on the core count.
 */
public final class OpenBlas {
    private static volatile boolean loaded;

    private OpenBlas() {}

    /**
     * Loads the library if it is not loaded yet.
     *
     * @throws UnsatisfiedLinkError if the platform's native libraries are missing; the message names the dependency
     *     to add
     */
    public static void load() {
        if (!loaded) {
            NativeLibraryLoader.loadLibrary("OpenBLAS", () -> {
                Loader.load(openblas_nolapack.class);
                // LAPACK has its own JNI library, which would otherwise be extracted on an interruptible thread.
                Loader.load(openblas.class);
                openblas_nolapack.blas_set_num_threads(1);
            });
            loaded = true;
        }
    }

    /** Loads the library and describes the active BLAS implementation. */
    public static String describeVendor() {
        load();
        return switch (openblas_nolapack.blas_get_vendor()) {
            case 2 -> openblas_nolapack.OPENBLAS_VERSION.strip();
            case 3 -> "Intel MKL";
            default -> "unknown";
        };
    }
}
