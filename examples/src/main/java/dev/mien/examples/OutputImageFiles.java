package dev.mien.examples;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Maps each input photo to a unique PNG path in an output directory. A numeric suffix resolves collisions, so that no
 * output overwrites another output, an input or a file of another kind.
 */
final class OutputImageFiles {
    private final OutputKind kind;
    private final Map<Path, Path> outputByPhoto = new HashMap<>();

    /** Reserves an output path {@code STEM.SUFFIX.png} for each photo. */
    OutputImageFiles(Path outputDirectory, String suffix, OutputKind kind, List<Path> photos) throws IOException {
        this.kind = kind;
        if (Files.exists(outputDirectory) && !Files.isDirectory(outputDirectory)) {
            throw new IllegalArgumentException(outputDirectory + " is a file; expected an output directory");
        }
        Set<String> usedNames = new HashSet<>();
        photos.forEach(photo -> usedNames.add(getFileName(photo).toLowerCase(Locale.ROOT)));
        for (Path photo : photos) {
            String stem =
                    toEncodableName(getFileName(photo).replaceFirst("\\.[^.]*$", "") + "." + suffix, outputDirectory);
            String name = stem + ".png";
            for (int copyNumber = 2;
                    !usedNames.add(name.toLowerCase(Locale.ROOT))
                            || !isReplaceable(outputDirectory.resolve(name), kind);
                    copyNumber++) {
                name = stem + "-" + copyNumber + ".png";
            }
            OutputValidator.checkWritable(outputDirectory.resolve(name));
            outputByPhoto.putIfAbsent(photo, outputDirectory.resolve(name));
        }
    }

    /** Returns whether {@code file} is absent, or an earlier output that is not a link to another file. */
    private static boolean isReplaceable(Path file, OutputKind kind) {
        return !Files.isSymbolicLink(file) && (!Files.exists(file) || kind.matchesFile(file));
    }

    /** Returns whether {@code file} is an annotated photo or a heat map in {@code outputDirectory}. */
    static boolean isOutput(Path file, Path outputDirectory) {
        try {
            return Files.isSameFile(file, outputDirectory.resolve(file.getFileName()))
                    && (OutputKind.ANNOTATED_PHOTO.matchesFile(file) || OutputKind.HEAT_MAP.matchesFile(file));
        } catch (IOException e) {
            return false;
        }
    }

    /** Writes the output image of {@code photo}, without EXIF metadata. */
    void write(Path photo, BufferedImage image) throws IOException {
        kind.writePng(Objects.requireNonNull(outputByPhoto.get(photo)), image);
    }

    /** Replaces non-ASCII characters if the file system cannot encode {@code name}, as in the POSIX locale. */
    private static String toEncodableName(String name, Path outputDirectory) {
        try {
            return outputDirectory.getFileSystem().getPath(name).toString();
        } catch (InvalidPathException e) {
            return name.replaceAll("[^\\w. -]+", "_");
        }
    }

    private static String getFileName(Path photo) {
        return String.valueOf(photo.getFileName());
    }
}
