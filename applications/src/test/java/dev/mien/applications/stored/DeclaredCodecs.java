package dev.mien.applications.stored;

import dev.mien.applications.FaceClassifier;
import dev.mien.classifiers.Classifier;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.features.FacePipeline;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Collects the codecs in all static fields of the library by reflection, so that tests cover every codec. Instances
 * with the same id count once.
 */
final class DeclaredCodecs {
    private static final Codecs ALL = Stream.of(Codec.class, FacePipeline.class, Classifier.class, FaceClassifier.class)
            .flatMap(moduleClass -> findModuleClasses(moduleClass).stream())
            .filter(type -> type != Codecs.class)
            .flatMap(type -> Stream.of(type.getDeclaredFields()))
            .filter(field -> Modifier.isStatic(field.getModifiers()))
            .filter(field -> field.getType() == Codec.class || field.getType() == Codecs.class)
            .map(DeclaredCodecs::readCodecs)
            .reduce(Codecs.of(), Codecs::withOverrides);

    private DeclaredCodecs() {}

    static Codecs codecs() {
        return ALL;
    }

    private static Codecs readCodecs(Field field) {
        try {
            field.setAccessible(true);
            return field.get(null) instanceof Codec<?> codec ? Codecs.of(codec) : (Codecs) field.get(null);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<Class<?>> findModuleClasses(Class<?> moduleClass) {
        try {
            Path module = Path.of(moduleClass
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(module)) {
                return findCodecClasses(module);
            }
            try (FileSystem jar = FileSystems.newFileSystem(module)) {
                return findCodecClasses(jar.getPath("/"));
            }
        } catch (IOException | URISyntaxException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<Class<?>> findCodecClasses(Path root) throws IOException, ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root.resolve("dev"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                if (Files.readString(file, StandardCharsets.ISO_8859_1).contains("Ldev/mien/core/store/Codec")) {
                    String name = root.relativize(file).toString().replaceAll("[/\\\\]", ".");
                    classes.add(Class.forName(name.replaceFirst("\\.class$", "")));
                }
            }
        }
        return classes;
    }
}
