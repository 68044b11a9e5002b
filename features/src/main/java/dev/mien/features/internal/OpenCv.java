package dev.mien.features.internal;

import dev.mien.core.internal.NativeLibraryLoader;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.global.opencv_dnn;
import org.bytedeco.opencv.global.opencv_imgcodecs;

/**
 * Loads OpenCV modules and disables OpenCV's threading for the whole process, because Mien parallelizes across photos
 * instead. Mien uses only modules that do not depend on a GUI toolkit.
 */
public final class OpenCv {
    private static final Set<Class<?>> LOADED_MODULES = ConcurrentHashMap.newKeySet();

    private OpenCv() {}

    /**
     * Loads a module, such as {@code opencv_imgcodecs.class}, unless it is already loaded.
     *
     * @throws UnsatisfiedLinkError if this platform's native libraries are missing; it names the dependency to add
     */
    public static void load(Class<?> module) {
        if (!LOADED_MODULES.contains(module)) {
            NativeLibraryLoader.loadLibrary("OpenCV", () -> {
                Loader.load(module);
                opencv_core.setNumThreads(0);
            });
            LOADED_MODULES.add(module);
        }
    }

    /** Loads the modules that Mien uses, and returns the OpenCV version and the usable CPU instruction sets. */
    public static String describe() {
        load(opencv_imgcodecs.class);
        load(opencv_dnn.class);
        try (BytePointer version = opencv_core.getVersionString();
                BytePointer features = opencv_core.getCPUFeaturesLine()) {
            return version.getString().strip() + ", with "
                    + Arrays.stream(features.getString().replace("*", "").split(" "))
                            .filter(feature -> !feature.endsWith("?"))
                            .collect(Collectors.joining(" "));
        }
    }
}
