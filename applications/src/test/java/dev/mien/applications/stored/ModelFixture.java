package dev.mien.applications.stored;

import dev.mien.core.store.ModelFile;
import dev.mien.core.store.ModelFileException;
import dev.mien.features.internal.Closeables;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;

/**
 * A stored model of one type, with its golden outputs.
 *
 * @param name the base name of the files {@code NAME.mien} and {@code NAME.tsv}
 * @param factory trains the model if its file is missing
 * @param probe records the outputs of a model
 */
record ModelFixture<T>(String name, Class<T> type, Callable<T> factory, BiConsumer<ModelOutputs, T> probe) {
    /** The fixture directory, relative to the module. It is also the cache of the fixtures' ONNX networks. */
    static final Path DIRECTORY = Path.of("src", "test", "resources", "format-1");

    Path modelFile() {
        return DIRECTORY.resolve(name + ".mien");
    }

    Path goldenFile() {
        return DIRECTORY.resolve(name + ".tsv");
    }

    byte[] readBytes() throws IOException {
        return Files.readAllBytes(modelFile());
    }

    T load(byte[] file) throws ModelFileException {
        return ModelFile.load(type, DeclaredCodecs.codecs(), new ByteArrayInputStream(file), name);
    }

    ModelOutputs computeOutputs(T model) {
        ModelOutputs outputs = new ModelOutputs();
        try {
            probe.accept(outputs, model);
        } finally {
            Closeables.closeAll(List.of(model));
        }
        return outputs;
    }

    @Override
    public String toString() {
        return name;
    }
}
