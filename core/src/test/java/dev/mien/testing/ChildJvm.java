package dev.mien.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a main class in a separate JVM with the test class path. */
public final class ChildJvm {
    private ChildJvm() {}

    /** Returns the path of the current JVM's {@code java} executable. */
    public static String getJavaExecutable() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Creates a process builder with a mutable command list. */
    public static ProcessBuilder of(List<String> jvmOptions, Class<?> mainClass, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(getJavaExecutable(), "-cp", System.getProperty("java.class.path")));
        command.addAll(jvmOptions);
        command.add(mainClass.getName());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }
}
