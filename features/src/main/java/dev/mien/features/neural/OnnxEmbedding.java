package dev.mien.features.neural;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.L2Normalizer;
import dev.mien.core.internal.store.Fingerprint;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Section;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.Trace;
import java.util.Arrays;
import java.util.List;

/**
 * Extracts the L2-normalized output of an ONNX network as a single channel. The network's input must be one
 * three-channel {@code float32} image in NCHW layout.
 *
 * <pre>{@code
 * FacePipeline.builder().aligner(FaceAligner.arcFace()).extractor(OnnxEmbedding.sface(network)).build();
 * }</pre>
 */
public final class OnnxEmbedding implements FeatureExtractor, AutoCloseable {
    static final Codec<OnnxEmbedding> CODEC =
            Codec.of("onnx-embedding", OnnxEmbedding.class, OnnxEmbedding::write, OnnxEmbedding::read);

    private static final List<String> CHANNEL_SUFFIXES = List.of("", "Green", "Blue");

    private final OnnxNetwork network;
    private final int width;
    private final int height;
    private final InputFormat inputFormat;
    private final boolean mirrored;
    private final List<String> outputNames;
    private final OnnxInferenceRunner runner;
    private final FeatureSpace space;

    private OnnxEmbedding(Builder builder) {
        this.network = builder.network;
        this.width = builder.width;
        this.height = builder.height;
        this.inputFormat = builder.inputFormat;
        this.mirrored = builder.mirrored;
        this.outputNames = builder.outputNames;
        this.runner = new OnnxInferenceRunner(network, inputFormat);
        int length = runNetwork(Image.gray(width, height, new byte[width * height])).length;
        this.space = FeatureSpace.of("onnx-" + computeId(), 1, length);
    }

    /** Fingerprints every setting. Models store the id, so its value for given settings must never change. */
    private String computeId() {
        String id = Fingerprint.of(
                network.sha256(),
                width + "x" + height,
                inputFormat.means().get(0),
                inputFormat.scales().get(0),
                inputFormat.bgr() + " " + mirrored);
        return inputFormat.isUniform() && outputNames.isEmpty()
                ? id
                : Fingerprint.of(id, inputFormat.means(), inputFormat.scales(), outputNames);
    }

    /**
     * Creates an extractor for {@link RemoteNetwork#SFACE}, whose input is 112x112 RGB with values in [0, 255]. Use it
     * with {@code FaceAligner.arcFace()}.
     *
     * @param network the SFace network
     * @return the extractor
     * @throws IllegalArgumentException if the network cannot be loaded or does not accept that input
     */
    public static OnnxEmbedding sface(OnnxNetwork network) {
        return builder(network).build();
    }

    /**
     * Creates an extractor for ArcFace, MobileFaceNet and similar networks, whose input is 112x112 RGB normalized as
     * {@code (intensity - 127.5) / 128}. Use it with {@code FaceAligner.arcFace()}.
     *
     * @param network the embedding network
     * @return the extractor
     * @throws IllegalArgumentException if the network cannot be loaded or does not accept that input
     */
    public static OnnxEmbedding arcFace(OnnxNetwork network) {
        return builder(network).normalization(127.5, 1.0 / 128).build();
    }

    /**
     * Creates a builder for a network with any input format. The default is 112x112 RGB with values in [0, 255].
     *
     * @param network the embedding network
     * @return a new builder
     */
    public static Builder builder(OnnxNetwork network) {
        return new Builder(network);
    }

    @Override
    public FeatureSpace space(int faceWidth, int faceHeight) {
        runner.checkFaceSize(width, height, faceWidth, faceHeight);
        return space;
    }

    @Override
    public FeatureVector extract(Image face) {
        space(face.width(), face.height());
        float[] values = runNetwork(face);
        if (mirrored) {
            float[] mirroredValues = runNetwork(face.mirrored());
            for (int i = 0; i < values.length; i++) {
                values[i] += mirroredValues[i];
            }
        }
        return FeatureVector.of(space, L2Normalizer.normalizeInPlace(values));
    }

    private float[] runNetwork(Image face) {
        return runner.run(face, outputNames).get(0);
    }

    @Override
    public void trace(Image face, float[] attributions, Trace trace) {
        trace.addByOcclusion(this, face, attributions);
    }

    /** Releases the native network instances. The extractor remains usable, and recreates them on demand. */
    @Override
    public void close() {
        runner.close();
    }

    @Override
    public String toString() {
        return "OnnxEmbedding[network=" + network + ", input=" + width + "x" + height + ", mirrored=" + mirrored + "]";
    }

    private void write(Section.Writer out) {
        out.part("network", network)
                .integer("width", width)
                .integer("height", height)
                .integer("blueFirst", inputFormat.bgr() ? 1 : 0)
                .integer("mirrored", mirrored ? 1 : 0)
                .texts("outputs", outputNames);
        for (int channel = 0; channel < (inputFormat.isUniform() ? 1 : InputFormat.PLANE_COUNT); channel++) {
            out.number(
                            "mean" + CHANNEL_SUFFIXES.get(channel),
                            inputFormat.means().get(channel))
                    .number(
                            "scale" + CHANNEL_SUFFIXES.get(channel),
                            inputFormat.scales().get(channel));
        }
    }

    private static OnnxEmbedding read(Section in) {
        Builder builder = builder(in.part("network", OnnxNetwork.class))
                .size(in.integer("width"), in.integer("height"))
                .mirrored(in.integer("mirrored") != 0);
        builder.inputFormat =
                new InputFormat(readChannels(in, "mean"), readChannels(in, "scale"), in.integer("blueFirst") != 0);
        if (in.has("outputs")) {
            in.texts("outputs").forEach(builder::output);
        }
        return builder.build();
    }

    /** Reads a value for each channel. Green and blue default to the value of red. */
    private static List<Double> readChannels(Section in, String name) {
        return CHANNEL_SUFFIXES.stream()
                .map(suffix -> in.number(in.has(name + suffix) ? name + suffix : name))
                .toList();
    }

    /** A builder that specifies the input format of an embedding network. */
    public static final class Builder {
        private final OnnxNetwork network;
        private int width = 112;
        private int height = 112;
        private InputFormat inputFormat = InputFormat.of(0, 1, false);
        private boolean mirrored;
        private List<String> outputNames = List.of();

        private Builder(OnnxNetwork network) {
            this.network = network;
        }

        /**
         * Sets the input size. The default is 112x112.
         *
         * @param width the width in pixels, in [1, 2048]
         * @param height the height in pixels, in [1, 2048]
         * @return this builder
         * @throws IllegalArgumentException if {@code width} or {@code height} is out of range
         */
        public Builder size(int width, int height) {
            this.width = Preconditions.checkInRange("width", width, 1, 2048);
            this.height = Preconditions.checkInRange("height", height, 1, 2048);
            return this;
        }

        /**
         * Sets the input normalization: an intensity in [0, 255] is passed as {@code (intensity - mean) * scale}.
         *
         * @param mean the value to subtract, in [0, 255]; the default is 0
         * @param scale the positive, finite multiplier; the default is 1
         * @return this builder
         * @throws IllegalArgumentException if {@code mean} or {@code scale} is out of range
         */
        public Builder normalization(double mean, double scale) {
            inputFormat = InputFormat.of(mean, scale, inputFormat.bgr());
            return this;
        }

        /**
         * Sets the input normalization for each channel: an intensity in [0, 255] is passed as {@code (intensity -
         * mean) / deviation}. Multiply statistics that are given for [0, 1], such as ImageNet's, by 255.
         *
         * @param means the means of red, green and blue, each in [0, 255], in this order also for {@link #bgr}
         * @param deviations the standard deviations of red, green and blue, each positive
         * @return this builder
         * @throws IllegalArgumentException if an array does not have 3 values, or a value is out of range
         */
        public Builder normalization(double[] means, double[] deviations) {
            List<Double> scales = Arrays.stream(deviations)
                    .mapToObj(deviation -> 1 / Preconditions.checkPositive("deviation", deviation))
                    .toList();
            inputFormat = new InputFormat(Arrays.stream(means).boxed().toList(), scales, inputFormat.bgr());
            return this;
        }

        /**
         * Selects the output that holds the embedding. The default is the network's last output.
         *
         * @param name the name of an output in the ONNX graph
         * @return this builder
         */
        public Builder output(String name) {
            outputNames = List.of(name);
            return this;
        }

        /**
         * Sets the channel order. The default is RGB.
         *
         * @param bgr whether the order is BGR, as for networks trained with OpenCV or Caffe
         * @return this builder
         */
        public Builder bgr(boolean bgr) {
            inputFormat = new InputFormat(inputFormat.means(), inputFormat.scales(), bgr);
            return this;
        }

        /**
         * Enables flip augmentation, which doubles the extraction time. It is disabled by default.
         *
         * @param mirrored whether to add the embedding of the horizontal mirror image before normalization
         * @return this builder
         */
        public Builder mirrored(boolean mirrored) {
            this.mirrored = mirrored;
            return this;
        }

        /**
         * Loads the network and validates it with one forward pass.
         *
         * @return the extractor
         * @throws IllegalArgumentException if the network cannot be loaded or does not accept the configured input
         */
        public OnnxEmbedding build() {
            return new OnnxEmbedding(this);
        }
    }
}
