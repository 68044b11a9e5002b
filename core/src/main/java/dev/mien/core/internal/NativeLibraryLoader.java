package dev.mien.core.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.bytedeco.javacpp.Loader;
import org.jspecify.annotations.Nullable;

/**
 * Loads native libraries on a thread that no caller can interrupt. JavaCPP extracts them in static initializers under
 * an interruptible file lock, and the JVM never retries a static initializer that has failed.
 *
 * <p>Do not call it from a static initializer: the loader thread would wait for that initializer to finish.
 */
public final class NativeLibraryLoader {
    /** Serializes the loader threads, because JavaCPP's table of located libraries is not thread-safe. */
    private static final Object LOCK = new Object();

    /** Guarded by {@link #LOCK}. A class whose initializer has failed does not report the root cause again. */
    private static @Nullable UnsatisfiedLinkError lastLinkError;

    private NativeLibraryLoader() {}

    /**
     * Runs {@code loadAction} as by {@link #runOnLoaderThread}, unless the process uses musl libc, where loading would
     * crash the JVM.
     *
     * @throws UnsatisfiedLinkError if the library cannot be loaded; the message names the platform and the remedy
     */
    @SuppressWarnings("StaticAssignmentOfThrowable") // A failed class initializer does not report its cause again.
    public static void loadLibrary(String library, Runnable loadAction) {
        runOnLoaderThread(() -> {
            checkGlibc(library, Path.of("/proc/self/maps"));
            try {
                loadAction.run();
            } catch (UnsatisfiedLinkError e) {
                lastLinkError = e;
                throw LinkErrors.create(library, Loader.getPlatform(), e);
            } catch (NoClassDefFoundError e) {
                throw LinkErrors.create(library, Loader.getPlatform(), findOriginalError(e));
            }
        });
    }

    /**
     * Runs {@code loadAction} on a new thread, waits for it uninterruptibly and rethrows its failure. An interrupt that
     * arrives before or during the call leaves the caller's interrupt flag set.
     */
    public static void runOnLoaderThread(Runnable loadAction) {
        if (Thread.holdsLock(LOCK)) {
            loadAction.run();
            return;
        }
        Runnable exclusiveAction = () -> {
            synchronized (LOCK) {
                loadAction.run();
            }
        };
        try {
            CompletableFuture.runAsync(exclusiveAction, NativeLibraryLoader::startLoaderThread)
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Rejects musl libc by searching the Linux process memory map. Passes on systems without that file. */
    static void checkGlibc(String library, Path memoryMapFile) {
        boolean musl;
        try {
            musl = Files.readString(memoryMapFile, StandardCharsets.ISO_8859_1).contains("/ld-musl-");
        } catch (IOException e) {
            musl = false;
        }
        if (musl) {
            throw new UnsatisfiedLinkError(library + " requires glibc 2.35 or later, but this JVM uses musl, as on"
                    + " Alpine. Use a system or image based on Debian 12, Ubuntu 22.04 or later");
        }
    }

    private static LinkageError findOriginalError(NoClassDefFoundError error) {
        boolean initializerFailed = String.valueOf(error.getMessage()).startsWith("Could not initialize class");
        return initializerFailed && lastLinkError != null ? lastLinkError : error;
    }

    private static void startLoaderThread(Runnable task) {
        Thread thread = new Thread(task, "mien-native-loader");
        thread.setDaemon(true);
        thread.start();
    }
}
