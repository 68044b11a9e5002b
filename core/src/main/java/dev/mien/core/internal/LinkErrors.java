package dev.mien.core.internal;

import java.util.List;
import java.util.regex.Pattern;

/** Translates a failure to load a native library into an error that names the cause and the remedy. */
final class LinkErrors {
    /** The platforms that have a {@code mien-natives} artifact. */
    static final List<String> SUPPORTED_PLATFORMS =
            List.of("linux-arm64", "linux-x86_64", "macosx-arm64", "macosx-x86_64", "windows-x86_64");

    /** The messages of the JVM and of JavaCPP for a library that is absent, as opposed to one that fails to link. */
    private static final Pattern NOT_FOUND_PATTERN =
            Pattern.compile("no \\S+ in java\\.library\\.path|Could not find \\S+ in class, module");

    private static final String MODULE_PATH_ADVICE =
            "On the module path, the jars with the native libraries are modules"
                    + " that must be resolved explicitly: start Java with --add-modules ALL-MODULE-PATH.\n";

    private static final String CACHE_REQUIREMENT = "The libraries are extracted to ~/.javacpp, or to"
            + " -Dorg.bytedeco.javacpp.cachedir=DIR, which must be writable and allow execution.";

    private LinkErrors() {}

    static UnsatisfiedLinkError create(String library, String platform, LinkageError cause) {
        UnsatisfiedLinkError error = new UnsatisfiedLinkError(formatMessage(library, platform, cause));
        error.initCause(cause);
        return error;
    }

    private static String formatMessage(String library, String platform, Throwable cause) {
        String prefix = library + " did not load on " + platform + ": ";
        if (!SUPPORTED_PLATFORMS.contains(platform)) {
            return prefix + "Mien has native libraries only for " + String.join(", ", SUPPORTED_PLATFORMS);
        }
        Throwable rootCause = cause;
        while (rootCause.getCause() != null) {
            rootCause = rootCause.getCause();
        }
        if (rootCause instanceof ClassNotFoundException
                || NOT_FOUND_PATTERN.matcher(rootCause.toString()).find()) {
            return (LinkErrors.class.getModule().isNamed() ? MODULE_PATH_ADVICE : "")
                    + BuildInfo.formatMissingNativesMessage(library, platform) + "\n\n"
                    + getSystemRequirements(platform);
        }
        return prefix + rootCause + "\n\n" + getSystemRequirements(platform);
    }

    private static String getSystemRequirements(String platform) {
        String systemRequirement = switch (platform) {
            case "linux-arm64", "linux-x86_64" -> "Mien requires glibc 2.35 or later. ";
            case "macosx-arm64" -> "Mien requires macOS 15 or later. ";
            case "macosx-x86_64" ->
                "Mien requires macOS 15 or later, and on an Intel Mac Homebrew's libavif:"
                        + " run brew install libavif. ";
            default -> "";
        };
        return systemRequirement + CACHE_REQUIREMENT;
    }
}
