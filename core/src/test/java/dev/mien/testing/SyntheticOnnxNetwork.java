package dev.mien.testing;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Builds ONNX files of a few kilobytes whose outputs are linear in the mean color of each grid cell. */
public final class SyntheticOnnxNetwork {
    private static final int FLOAT = 1;
    private static final int INT8 = 3;
    private static final int INTS = 7;

    private static final int FACE_SIDE = 112;

    private final List<Object> graph;

    private SyntheticOnnxNetwork() {
        this(64);
    }

    private SyntheticOnnxNetwork(int inputSide) {
        graph = new ArrayList<>(List.of(2, "toy", 11, encodeTensorType("image", 1, 3, inputSide, inputSide)));
    }

    /** Creates a network with the outputs of Mien's face network, as {@link #createQuadrantNetwork} defines them. */
    public static byte[] createFaceNetwork() {
        return createQuadrantNetwork(Map.of("identity", 128, "features", 256, "age", 101, "attributes", 8));
    }

    /**
     * Creates a network of 112x112 images. Value i of each output is {@code i / 100} plus the mean of quadrant {@code i
     * % 4}, in row-major order, of plane {@code i / 4 % 3}.
     */
    public static byte[] createQuadrantNetwork(Map<String, Integer> outputLengths) {
        SyntheticOnnxNetwork network = new SyntheticOnnxNetwork(FACE_SIDE);
        new TreeMap<>(outputLengths).forEach((name, length) -> {
            float[] weights = new float[12 * length];
            float[] offsets = new float[length];
            for (int i = 0; i < length; i++) {
                weights[i % 12 * length + i] = 1;
                offsets[i] = i / 100f;
            }
            network.addDenseOutput(name, FACE_SIDE / 2, weights, offsets);
        });
        return network.toBytes();
    }

    /** Creates a network of 112x112 images whose outputs are the first plane's mean in one 28x28 cell, and 1. */
    public static byte[] createCellNetwork(int column, int row) {
        float[] weights = new float[3 * 16 * 2];
        weights[2 * (4 * row + column)] = 1;
        return new SyntheticOnnxNetwork(FACE_SIDE)
                .addDenseOutput("embedding", FACE_SIDE / 4, weights, new float[] {0, 1})
                .toBytes();
    }

    /**
     * Creates a network with the outputs of Mien's detector. Its upright face is a cell with a bright upper half and a
     * dark lower half: the logit is 4 times the difference of their means in the first plane, minus 5.
     *
     * @param strideMultiplier 1, or a larger factor for outputs of the wrong size
     * @param geometry every cell's 14 box and landmark channels
     */
    public static byte[] createEdgeDetector(int strideMultiplier, float... geometry) {
        int[] logitChannels = {0, 15, 16, 17};
        float[][] kernels = {{2, 2, -2, -2}, {-2, 2, -2, 2}, {-2, -2, 2, 2}, {2, -2, 2, -2}};
        float[] weights = new float[18 * 12];
        float[] offsets = new float[18];
        System.arraycopy(geometry, 0, offsets, 1, geometry.length);
        for (int i = 0; i < logitChannels.length; i++) {
            System.arraycopy(kernels[i], 0, weights, 12 * logitChannels[i], 4);
            offsets[logitChannels[i]] = -5;
        }
        SyntheticOnnxNetwork network = new SyntheticOnnxNetwork();
        for (int stride : List.of(8, 16, 32)) {
            String name = "stride_" + stride;
            int cellSize = strideMultiplier * stride;
            network.addConstant(name + ".w", weights, 18, 3, 2, 2);
            network.addConstant(name + ".b", offsets, 18);
            network.addAveragePool(name + ".mean", cellSize / 2);
            network.addNode(
                    "Conv",
                    List.of(name + ".mean", name + ".w", name + ".b"),
                    name,
                    Map.of("kernel_shape", List.of(2, 2), "strides", List.of(2, 2)));
            network.graph.addAll(List.of(12, encodeTensorType(name, 1, 18, 64 / cellSize, 64 / cellSize)));
        }
        return network.toBytes();
    }

    /** Creates a network with 2 outputs per 16x16 cell. */
    public static byte[] createEmbedding() {
        return new SyntheticOnnxNetwork()
                .addOutput("embedding", 16, 0.01f, -1, 0.5f)
                .toBytes();
    }

    /** Creates a network with YuNet's outputs that detects a face in every bright cell. */
    public static byte[] createDetector() {
        return createDetector(1);
    }

    /** Creates a network with YuNet's output names, and its strides multiplied by {@code strideMultiplier}. */
    public static byte[] createDetector(int strideMultiplier) {
        SyntheticOnnxNetwork network = new SyntheticOnnxNetwork();
        for (int stride : List.of(8, 16, 32)) {
            int cellSize = strideMultiplier * stride;
            network.addOutput("cls_" + stride, cellSize, 0.0014f, 0)
                    .addOutput("obj_" + stride, cellSize, 0.0014f, 0)
                    .addOutput("bbox_" + stride, cellSize, 0.0001f, 0.5f, 0.5f, 1, 1)
                    .addOutput("kps_" + stride, cellSize, 0.0001f, 0, 0, 1, 0, 0.5f, 0.5f, 0, 1, 1, 1);
        }
        return network.toBytes();
    }

    /** Creates a network that outputs its input as 8-bit integers. */
    public static byte[] createQuantizer() {
        SyntheticOnnxNetwork network = new SyntheticOnnxNetwork();
        network.addConstant("scale", new float[] {2}, 1);
        network.graph.addAll(List.of(5, encodeMessage(1, 1, 2, INT8, 8, "zero", 9, new byte[1])));
        network.addNode("QuantizeLinear", List.of("image", "scale", "zero"), "levels", Map.of());
        network.graph.addAll(List.of(12, encodeTensorType("levels", 1, 3, 64, 64)));
        return network.toBytes();
    }

    private SyntheticOnnxNetwork addOutput(String name, int stride, float weight, float... offsets) {
        float[] weights = new float[3 * offsets.length];
        Arrays.fill(weights, weight);
        addConstant(name + ".w", weights, offsets.length, 3, 1, 1);
        addConstant(name + ".b", offsets, offsets.length);
        addAveragePool(name + ".mean", stride);
        addNode(
                "Conv",
                List.of(name + ".mean", name + ".w", name + ".b"),
                name + ".planes",
                Map.of("kernel_shape", List.of(1, 1)));
        addNode("Transpose", List.of(name + ".planes"), name, Map.of("perm", List.of(0, 2, 3, 1)));
        graph.addAll(List.of(12, encodeTensorType(name, 1, 64 / stride, 64 / stride, offsets.length)));
        return this;
    }

    /** Adds an affine function of the cell means. {@code weights} has one row per mean and one column per output. */
    private SyntheticOnnxNetwork addDenseOutput(String name, int cellSize, float[] weights, float[] offsets) {
        addConstant(name + ".w", weights, weights.length / offsets.length, offsets.length);
        addConstant(name + ".b", offsets, offsets.length);
        addAveragePool(name + ".mean", cellSize);
        addNode("Flatten", List.of(name + ".mean"), name + ".flat", Map.of());
        addNode("Gemm", List.of(name + ".flat", name + ".w", name + ".b"), name, Map.of());
        graph.addAll(List.of(12, encodeTensorType(name, 1, offsets.length)));
        return this;
    }

    private void addAveragePool(String output, int cellSize) {
        List<Integer> shape = List.of(cellSize, cellSize);
        addNode("AveragePool", List.of("image"), output, Map.of("kernel_shape", shape, "strides", shape));
    }

    private void addConstant(String name, float[] values, Integer... shape) {
        ByteBuffer raw = ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        raw.asFloatBuffer().put(values);
        graph.addAll(List.of(5, encodeMessage(1, List.of(shape), 2, FLOAT, 8, name, 9, raw.array())));
    }

    private void addNode(
            String operator, List<String> inputs, String output, Map<String, List<Integer>> attributeValues) {
        List<byte[]> attributes = new TreeMap<>(attributeValues)
                .entrySet().stream()
                        .map(attribute -> encodeMessage(1, attribute.getKey(), 8, attribute.getValue(), 20, INTS))
                        .toList();
        graph.addAll(List.of(1, encodeMessage(1, inputs, 2, output, 4, operator, 5, attributes)));
    }

    private byte[] toBytes() {
        return encodeMessage(1, 6, 7, encodeMessage(graph.toArray()), 8, encodeMessage(2, 11));
    }

    private static byte[] encodeTensorType(String name, Integer... shape) {
        List<byte[]> dimensions =
                Stream.of(shape).map(dimension -> encodeMessage(1, dimension)).toList();
        return encodeMessage(1, name, 2, encodeMessage(1, encodeMessage(1, FLOAT, 2, encodeMessage(1, dimensions))));
    }

    /** Encodes a protobuf message from pairs of an onnx.proto field number and a value or list of values. */
    private static byte[] encodeMessage(Object... fields) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int i = 0; i < fields.length; i += 2) {
            for (Object value : fields[i + 1] instanceof List<?> list ? list : List.of(fields[i + 1])) {
                writeVarint((int) fields[i] << 3 | (value instanceof Integer ? 0 : 2), out);
                if (value instanceof Integer number) {
                    writeVarint(number, out);
                } else {
                    byte[] bytes =
                            value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value;
                    writeVarint(bytes.length, out);
                    out.writeBytes(bytes);
                }
            }
        }
        return out.toByteArray();
    }

    private static void writeVarint(int number, ByteArrayOutputStream out) {
        int remaining = number;
        for (; remaining > 0x7f; remaining >>= 7) {
            out.write(remaining | 0x80);
        }
        out.write(remaining);
    }
}
