package dev.mien.heif;

import dev.mien.core.internal.NativeLibraryLoader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVComponentDescriptor;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVPixFmtDescriptor;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.ffmpeg.global.avutil;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Loader;

/**
 * Loads libavcodec and its dependencies, and disables FFmpeg's logging to standard error for the whole process. It
 * loads neither libavformat, which has the network protocols, nor libavdevice, which needs sound and display libraries.
 */
final class FfmpegLoader {
    /** The static initializer of each class calls JavaCPP's loader, so all are initialized under the same guard. */
    private static final List<Class<?>> NATIVE_CLASSES = List.of(
            avutil.class,
            avcodec.class,
            AVCodec.class,
            AVCodecContext.class,
            AVComponentDescriptor.class,
            AVFrame.class,
            AVPacket.class,
            AVPixFmtDescriptor.class,
            BytePointer.class);

    private static volatile boolean loaded;

    private FfmpegLoader() {}

    /**
     * Loads FFmpeg, unless it is already loaded.
     *
     * @throws UnsupportedOperationException if it cannot be loaded. Unlike a {@link LinkageError}, this fails one photo
     *     and not the batch, whose other formats remain readable
     */
    static void load() {
        if (loaded) {
            return;
        }
        try {
            NativeLibraryLoader.loadLibrary("FFmpeg", () -> {
                NATIVE_CLASSES.forEach(Loader::load);
                avutil.av_log_set_level(avutil.AV_LOG_QUIET);
            });
        } catch (UnsatisfiedLinkError e) {
            Throwable rootCause = e;
            while (rootCause.getCause() != null) {
                rootCause = rootCause.getCause();
            }
            throw new UnsupportedOperationException(formatFailure(Loader.getPlatform()) + ". Cause: " + rootCause, e);
        }
        loaded = true;
    }

    /** Formats the remedy. The {@code mien-natives} artifacts do not contain FFmpeg, because it is optional. */
    static String formatFailure(String platform) {
        String message = "HEIC and AVIF require FFmpeg, which did not load on " + platform + ". ";
        if (!platform.matches("(linux|macosx)-(x86_64|arm64)|windows-x86_64")) {
            return message + "It is not available for this platform, so convert the file to JPEG";
        }
        message += "Check that the application has the dependency org.bytedeco:ffmpeg:" + readFfmpegVersion() + ":"
                + platform;
        if (FfmpegLoader.class.getModule().isNamed()) {
            message += ", and is started with --add-modules ALL-MODULE-PATH";
        }
        return switch (platform) {
            case "linux-x86_64" -> message + ". It requires glibc 2.35";
            case "linux-arm64" -> message + ". It requires glibc 2.35 and the system package libva-drm2";
            default -> message;
        };
    }

    private static String readFfmpegVersion() {
        try (InputStream in = FfmpegLoader.class.getResourceAsStream("ffmpeg-version.txt")) {
            return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
