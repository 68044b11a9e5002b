package dev.mien.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/**
 * Validates the output paths of a command before it starts its work, so that an output replaces only an empty file or
 * an earlier output of the same kind.
 */
final class OutputValidator {
    private final CommandLine command;
    private final List<Path> reservedPaths;

    OutputValidator(CommandLine command, Stream<Path> inputs) {
        this.command = command;
        this.reservedPaths = inputs.collect(Collectors.toCollection(ArrayList::new));
    }

    /**
     * Reserves {@code output}. It is rejected if it is an input or an already reserved output, is not writable, or has
     * contents that are not of the given kind.
     */
    OutputValidator reserve(String option, @Nullable Path output, OutputKind kind) throws IOException {
        if (output == null) {
            return this;
        }
        Path target = resolveLinks(output);
        for (Path other : reservedPaths) {
            // Files that do not exist yet are compared as on a case-insensitive file system.
            boolean sameFile = (Files.exists(target) && Files.exists(other))
                    ? Files.isSameFile(target, other)
                    : target.toString().equalsIgnoreCase(resolveLinks(other).toString());
            if (sameFile) {
                throw new ParameterException(command, option + " would overwrite " + other);
            }
        }
        checkWritable(output);
        if (Files.exists(target) && Files.size(target) > 0 && !kind.matchesFile(target)) {
            throw new ParameterException(
                    command,
                    option + " would overwrite " + output + ", which is not " + kind.getDescription()
                            + ". Choose another path, or delete the file");
        }
        reservedPaths.add(output);
        return this;
    }

    /** Returns the real path that {@code file} has once its missing parent directories are created. */
    private static Path resolveLinks(Path file) throws IOException {
        Path absolute = file.toAbsolutePath();
        Path resolved = Objects.requireNonNull(absolute.getRoot());
        for (Path name : absolute) {
            Path child = resolved.resolve(name).normalize();
            resolved = Files.isSymbolicLink(child) && Files.exists(child) ? child.toRealPath() : child;
        }
        return resolved;
    }

    /** Checks that {@code file} is absent or a regular file, and that its nearest existing ancestor is writable. */
    static void checkWritable(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            String fileType = Files.isDirectory(file) ? "a directory" : "a device or a pipe";
            throw new IOException(file + " is " + fileType + "; expected a regular file");
        }
        Path ancestor = Stream.iterate(file.toAbsolutePath().getParent(), Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new IOException(file + " cannot be written: its root does not exist"));
        if (!Files.isDirectory(ancestor) || !Files.isWritable(ancestor)) {
            throw new IOException(file + " cannot be written: " + ancestor + " is not a writable directory");
        }
    }
}
