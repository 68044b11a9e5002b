package dev.mien.applications.stored;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.features.neural.OnnxEmbedding;
import dev.mien.features.neural.OnnxNetwork;
import dev.mien.features.neural.YuNet;
import dev.mien.testing.SyntheticOnnxNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests networks that OpenCV can run, but whose outputs have an unexpected type or shape. */
class UnsupportedNetworkTest {
    @TempDir
    Path directory;

    private OnnxNetwork writeNetwork(byte[] bytes) throws IOException {
        return OnnxNetwork.read(Files.write(directory.resolve("unsupported.onnx"), bytes));
    }

    @Test
    void rejectsNonFloatOutputs() {
        assertThatThrownBy(() -> OnnxEmbedding.sface(writeNetwork(SyntheticOnnxNetwork.createQuantizer())))
                .hasMessageContainingAll("unsupported.onnx", "32-bit floats");
    }

    @Test
    void rejectsDetectorWithUnexpectedOutputShapes() {
        assertThatThrownBy(() -> YuNet.of(writeNetwork(SyntheticOnnxNetwork.createDetector(2))))
                .hasMessageContainingAll("unsupported.onnx", "cls_8");
    }
}
