package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.appearance.DirectionField;
import dev.mien.applications.geo.appearance.DirectionField.Line;
import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.internal.geo.math.LazyLists;
import dev.mien.applications.internal.geo.math.PermutationTest;
import dev.mien.applications.internal.geo.math.SphericalKdTree;
import dev.mien.applications.internal.geo.math.UnitVector3;
import dev.mien.classifiers.internal.decomposition.Cca;
import dev.mien.classifiers.internal.decomposition.CovarianceAccumulator;
import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.math.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Estimates a {@link DirectionField} by one canonical correlation analysis per cell. */
public final class LocalCcaEstimator {
    private static final int INITIAL_PERMUTATION_COUNT = 199;
    private static final int MAX_TEST_SAMPLE_SIZE = 1500;
    private static final int MIN_FACES_PER_DIMENSION = 2;
    /** The minimum determinant of the position covariance, relative to its squared trace. */
    private static final double MIN_MINOR_AXIS_VARIANCE_RATIO = 0.01;

    private LocalCcaEstimator() {}

    /** Fits and tests a line at each mapped cell, doubling the permutation count for the undecided lines. */
    public static DirectionField estimateField(GeoAnalysisContext context) {
        SphericalKdTree spatialIndex = new SphericalKdTree(LazyLists.transform(context.mappedFaces(), GeoFace::place));
        SortedMap<Cell, Line> lines = new TreeMap<>();
        List<Cell> pendingCells = context.cells();
        int permutationCount = INITIAL_PERMUTATION_COUNT;
        while (!pendingCells.isEmpty()) {
            int maxPermutationCount = permutationCount;
            context.batch()
                    .run(
                            "Finding directions",
                            pendingCells,
                            cell -> fitLine(context, spatialIndex, cell, maxPermutationCount),
                            outcome -> outcome.value().ifPresent(line -> lines.put(outcome.item(), line)));
            pendingCells = findUndecidedCells(lines, maxPermutationCount);
            permutationCount = 2 * maxPermutationCount + 1;
        }
        return new DirectionField(lines);
    }

    /**
     * Returns the cells whose p-value is the smallest attainable with {@code permutationCount} permutations, if that
     * value is still above the false discovery threshold.
     */
    private static List<Cell> findUndecidedCells(SortedMap<Cell, Line> lines, int permutationCount) {
        double minPValue = 1.0 / (permutationCount + 1);
        List<Chance> tests = lines.values().stream().map(Line::chance).toList();
        if (minPValue <= PermutationTest.computeFdrThreshold(tests, DirectionField.FALSE_DISCOVERY_RATE)) {
            return List.of();
        }
        return lines.entrySet().stream()
                .filter(line -> line.getValue().chance().p() <= minPValue)
                .map(Map.Entry::getKey)
                .toList();
    }

    private static Optional<Line> fitLine(
            GeoAnalysisContext context, SphericalKdTree spatialIndex, Cell cell, int permutationCount) {
        int coefficientCount = context.collection().eigenfaces().count();
        UnitVector3 east = UnitVector3.eastAt(cell.centre());
        UnitVector3 north = UnitVector3.northAt(cell.centre());
        CovarianceAccumulator jointCovariance = new CovarianceAccumulator(coefficientCount + 2);
        List<GeoFace> neighbors = new ArrayList<>();
        spatialIndex.forEachWithin(cell.centre(), context.scale().radius(), (position, faceIndex) -> {
            GeoFace face = context.mappedFaces().get(faceIndex);
            float[] row = Arrays.copyOf(face.coefficients(), coefficientCount + 2);
            row[coefficientCount] = (float) position.dot(east);
            row[coefficientCount + 1] = (float) position.dot(north);
            jointCovariance.add(row);
            neighbors.add(face);
        });
        if (neighbors.size() < Math.max(context.minFaceCount(), MIN_FACES_PER_DIMENSION * jointCovariance.length())
                || !spansTwoDimensions(jointCovariance, coefficientCount)) {
            return Optional.empty();
        }
        return Cca.fit(jointCovariance, coefficientCount).stream()
                .findFirst()
                .map(pair -> new Line(
                        (Math.toDegrees(Math.atan2(pair.y()[0], pair.y()[1])) + 180) % 180,
                        pair.correlation(),
                        testSignificance(
                                context.sampler().drawSample(neighbors, GeoFace::photo, MAX_TEST_SAMPLE_SIZE),
                                east,
                                north,
                                permutationCount,
                                context.deriveSeed("direction", cell.row() + " " + cell.column()))));
    }

    private static boolean spansTwoDimensions(CovarianceAccumulator jointCovariance, int eastIndex) {
        double eastVariance = jointCovariance.covariance(eastIndex, eastIndex);
        double northVariance = jointCovariance.covariance(eastIndex + 1, eastIndex + 1);
        return eastVariance * northVariance - Math.pow(jointCovariance.covariance(eastIndex, eastIndex + 1), 2)
                > MIN_MINOR_AXIS_VARIANCE_RATIO * Math.pow(eastVariance + northVariance, 2);
    }

    /**
     * Runs a permutation test on the squared Frobenius norm of the whitened cross-covariance, which is proportional to
     * the sum of the squared canonical correlations.
     */
    private static Chance testSignificance(
            List<GeoFace> sample, UnitVector3 east, UnitVector3 north, int permutationCount, long seed) {
        List<float[]> whitenedCoefficients =
                CovarianceAccumulator.whiten(LazyLists.transform(sample, GeoFace::coefficients));
        List<float[]> whitenedPositions = CovarianceAccumulator.whiten(sample.stream()
                .map(face -> UnitVector3.of(face.place()))
                .map(position -> new float[] {(float) position.dot(east), (float) position.dot(north)})
                .toList());
        int axisCount = whitenedPositions.get(0).length;
        if (axisCount == 0 || whitenedCoefficients.get(0).length == 0) {
            return new Chance(1, sample.size());
        }
        NativeMatrix coefficientMatrix = NativeMatrix.of(whitenedCoefficients.toArray(float[][]::new));
        NativeMatrix permutedPositions = new NativeMatrix(axisCount, sample.size());
        NativeMatrix crossCovariance = new NativeMatrix(axisCount, coefficientMatrix.columnCount());
        float[] permutedValues = new float[axisCount * sample.size()];
        float[] products = new float[axisCount * coefficientMatrix.columnCount()];
        return PermutationTest.testStatistic(sample.size(), permutationCount, seed, permutation -> {
            for (int axis = 0; axis < axisCount; axis++) {
                for (int i = 0; i < permutation.length; i++) {
                    permutedValues[axis * permutation.length + i] =
                            whitenedPositions.get(permutation[i])[axis];
                }
            }
            permutedPositions.copyFrom(permutedValues, 0);
            crossCovariance.setProduct(1, permutedPositions, coefficientMatrix);
            crossCovariance.copyTo(products);
            return Kernels.get().dot(products, 0, products, 0, products.length);
        });
    }
}
