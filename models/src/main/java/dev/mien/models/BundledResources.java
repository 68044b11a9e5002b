package dev.mien.models;

import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.features.neural.OnnxNetwork;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads the trained files in this module's jar. */
final class BundledResources {
    private BundledResources() {}

    static <T> T loadModel(Class<T> type, String resourceName) {
        try (InputStream in = openResource(resourceName)) {
            return ModelFile.load(type, Codecs.installed(), new BufferedInputStream(in), resourceName);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    static OnnxNetwork loadNetwork(String resourceName) {
        try (InputStream in = openResource(resourceName)) {
            return OnnxNetwork.read(in, resourceName);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static InputStream openResource(String resourceName) {
        InputStream in = BundledResources.class.getResourceAsStream(resourceName);
        if (in == null) {
            throw new IllegalStateException("dev/mien/models/" + resourceName + " is missing from the class path");
        }
        return in;
    }
}
