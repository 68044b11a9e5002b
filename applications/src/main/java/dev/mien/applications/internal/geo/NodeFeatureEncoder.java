package dev.mien.applications.internal.geo;

import dev.mien.applications.geo.attributes.GeoAttribute;
import dev.mien.applications.geo.faces.Descriptor;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.core.internal.math.MeanAccumulator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sums the feature vectors of the faces at one location. Attributes are standardized to unit variance, and missing
 * values are imputed with the mean.
 */
final class NodeFeatureEncoder {
    private record StandardizedAttribute(GeoAttribute attribute, MeanAccumulator total, double standardDeviation) {}

    private final List<StandardizedAttribute> standardizedAttributes;

    NodeFeatureEncoder(List<GeoAttribute> attributes, List<GeoFace> faces) {
        this.standardizedAttributes = attributes.stream()
                .map(attribute -> standardize(attribute, faces))
                .filter(standardized -> standardized.standardDeviation > 0)
                .toList();
    }

    private static StandardizedAttribute standardize(GeoAttribute attribute, List<GeoFace> faces) {
        MeanAccumulator total = new MeanAccumulator(attribute.length());
        faces.forEach(face -> attribute.row(face).ifPresent(row -> total.add(1, row)));
        double variance = faces.stream()
                .flatMap(face -> attribute.row(face).stream())
                .mapToDouble(row -> IntStream.range(0, row.length)
                        .mapToDouble(i -> Math.pow(row[i] - total.computeMean(i), 2))
                        .sum())
                .average()
                .orElse(0);
        return new StandardizedAttribute(attribute, total, Math.sqrt(variance));
    }

    /** Returns the number of leading vector elements that encode attributes. */
    int attributeDimension() {
        return standardizedAttributes.stream()
                .mapToInt(standardized -> standardized.attribute.length())
                .sum();
    }

    /** Returns the sums of the standardized attributes, followed by those of the eigenface coefficients. */
    float[] sumFeatures(List<GeoFace> faces) {
        float[] sums =
                new float[attributeDimension() + faces.get(0).appearance().dimension(Descriptor.PCA)];
        for (GeoFace face : faces) {
            int next = 0;
            for (StandardizedAttribute standardized : standardizedAttributes) {
                float[] row = standardized.attribute.row(face).orElseGet(standardized.total::computeMean);
                for (int i = 0; i < row.length; i++) {
                    sums[next++] +=
                            (float) ((row[i] - standardized.total.computeMean(i)) / standardized.standardDeviation);
                }
            }
            for (float coefficient : face.coefficients()) {
                sums[next++] += coefficient;
            }
        }
        return sums;
    }
}
