package dev.mien.features.neural;

import dev.mien.core.image.Box;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.features.detect.Detections;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Photo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The YuNet face detector (Wu, Peng and Yu, 2023), in the version of March 2023. Its landmarks are imprecise:
 * apply {@link #refinedBy} before alignment.
 */
public final class YuNet implements FaceDetector, AutoCloseable {
    static final Codec<YuNet> CODEC = Codec.of(
            "yunet",
            YuNet.class,
            (detector, out) -> out.part("network", detector.network)
                    .number("smallestFace", detector.smallestFace)
                    .number("leastConfidence", detector.minConfidence),
            in -> of(in.part("network", OnnxNetwork.class), in.number("smallestFace"), in.number("leastConfidence")));

    private static final double DEFAULT_MIN_CONFIDENCE = 0.7;

    /** The strides of the three output feature maps, in pixels. */
    private static final List<Integer> STRIDES = List.of(8, 16, 32);

    private static final List<String> HEADS = List.of("cls", "obj", "bbox", "kps");
    private static final List<Integer> VALUES_PER_CELL = List.of(1, 1, 4, 2 * Landmarks.COUNT);
    private static final List<String> OUTPUT_NAMES = STRIDES.stream()
            .flatMap(stride -> HEADS.stream().map(head -> head + "_" + stride))
            .toList();

    private static final TiledSearch SEARCH = new TiledSearch(20, 256);

    private final OnnxNetwork network;
    private final double smallestFace;
    private final double minConfidence;
    private final OnnxInferenceRunner runner;

    private YuNet(OnnxNetwork network, double smallestFace, double minConfidence) {
        this.network = network;
        this.smallestFace = Detections.checkSmallestFace(smallestFace);
        this.minConfidence = Preconditions.checkInRange("minConfidence", minConfidence, 0.05, 1);
        this.runner = new OnnxInferenceRunner(network, InputFormat.of(0, 1, true));
        int side = TiledSearch.MIN_INPUT_SIDE;
        runNetwork(Image.gray(side, side, new byte[side * side]));
    }

    private List<float[]> runNetwork(Image image) {
        List<float[]> outputs = runner.run(image, OUTPUT_NAMES);
        for (int i = 0; i < OUTPUT_NAMES.size(); i++) {
            int stride = STRIDES.get(i / HEADS.size());
            int expectedLength =
                    VALUES_PER_CELL.get(i % HEADS.size()) * (image.width() / stride) * (image.height() / stride);
            Preconditions.checkArgument(
                    outputs.get(i).length == expectedLength,
                    "%s is not YuNet: its output %s has %d values; expected %d",
                    network,
                    OUTPUT_NAMES.get(i),
                    outputs.get(i).length,
                    expectedLength);
        }
        return outputs;
    }

    /**
     * Creates a detector with a minimum face width of {@link #SMALLEST_FACE} and a confidence threshold of 0.7.
     *
     * @param network the network that {@link RemoteNetwork#YUNET} identifies
     * @return the detector
     * @throws IllegalArgumentException if {@code network} is not YuNet
     */
    public static YuNet of(OnnxNetwork network) {
        return of(network, SMALLEST_FACE, DEFAULT_MIN_CONFIDENCE);
    }

    /**
     * Creates a detector with the given thresholds.
     *
     * @param network the network that {@link RemoteNetwork#YUNET} identifies
     * @param smallestFace the minimum face width as a fraction of the photo's longer side, in [0.002, 1]
     * @param minConfidence the confidence threshold, in [0.05, 1]; the default is 0.7
     * @return the detector
     * @throws IllegalArgumentException if {@code network} is not YuNet, or a threshold is out of range
     */
    public static YuNet of(OnnxNetwork network, double smallestFace, double minConfidence) {
        return new YuNet(network, smallestFace, minConfidence);
    }

    @Override
    public YuNet withSmallestFace(double fraction) {
        return of(network, fraction, minConfidence);
    }

    @Override
    public List<Face> detect(Photo photo) {
        List<Face> candidates = new ArrayList<>();
        double minFaceWidth = Detections.computeMinFaceWidth(photo, smallestFace);
        SEARCH.forEachTile(photo, minFaceWidth, 0, tile -> candidates.addAll(detectInTile(tile)));
        return Detections.suppressNonMaxima(candidates, photo);
    }

    private List<Face> detectInTile(TiledSearch.Tile tile) {
        Image image = tile.image();
        List<float[]> outputs = runNetwork(image);
        List<Face> faces = new ArrayList<>();
        for (int grid = 0; grid < STRIDES.size(); grid++) {
            int stride = STRIDES.get(grid);
            List<float[]> heads = outputs.subList(grid * HEADS.size(), (grid + 1) * HEADS.size());
            int columnCount = image.width() / stride;
            for (int cell = 0; cell < columnCount * (image.height() / stride); cell++) {
                double confidence = Math.min(1, Math.sqrt(heads.get(0)[cell] * heads.get(1)[cell]));
                int left = cell % columnCount * stride;
                int top = cell / columnCount * stride;
                if (confidence >= minConfidence && tile.interior().contains(left, top)) {
                    faces.add(decodeFace(
                            heads, cell, new Similarity(stride, 0, left, top).andThen(tile.toPhoto()), confidence));
                }
            }
        }
        return faces;
    }

    /**
     * Decodes one cell's outputs: the box center, the logarithms of the box width and height, and the landmarks, all in
     * units of the stride relative to the cell's top-left corner.
     */
    private static Face decodeFace(List<float[]> heads, int cell, Similarity toPhoto, double confidence) {
        float[] box = Arrays.copyOfRange(heads.get(2), 4 * cell, 4 * (cell + 1));
        float[] points = Arrays.copyOfRange(heads.get(3), 2 * Landmarks.COUNT * cell, 2 * Landmarks.COUNT * (cell + 1));
        return Face.of(
                Box.around(
                        toPhoto.apply(new Point(box[0], box[1])),
                        Math.exp(box[2]) * toPhoto.scale(),
                        Math.exp(box[3]) * toPhoto.scale()),
                Landmarks.of(toPhoto.apply(Point.listOf(points))),
                confidence);
    }

    /** Releases the native network instances. The detector remains usable, and recreates them on demand. */
    @Override
    public void close() {
        runner.close();
    }

    @Override
    public String toString() {
        return "YuNet[smallestFace=" + smallestFace + ", minConfidence=" + minConfidence + "]";
    }
}
