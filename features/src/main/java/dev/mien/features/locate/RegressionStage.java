package dev.mien.features.locate;

import dev.mien.core.math.LinearMap;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Section;
import dev.mien.features.photo.Photo;

/** One cascade stage: maps shape-indexed features to landmark offsets and the log-odds of a face. */
record RegressionStage(ShapeIndexedFeatures features, MultilayerPerceptron network) {
    static final Codec<RegressionStage> CODEC =
            Codec.of("locator-stage", RegressionStage.class, RegressionStage::write, RegressionStage::read);

    RegressionStage {
        network.checkDimensions(features.length(), LandmarkShape.COORDINATE_COUNT + 1);
    }

    ShapeEstimate updateEstimate(Photo photo, ShapeEstimate estimate) {
        return updateEstimate(features.extract(photo, estimate.shape()), estimate);
    }

    ShapeEstimate updateEstimate(float[] featureValues, ShapeEstimate estimate) {
        float[] outputs = network.apply(featureValues);
        return estimate.update(estimate.shape().movedBy(outputs), outputs[LandmarkShape.COORDINATE_COUNT]);
    }

    private void write(Section.Writer out) {
        out.integer("wholeCells", features.facePatch().cellsPerSide())
                .number("wholeSpan", features.facePatch().span())
                .integer("nearCells", features.landmarkPatch().cellsPerSide())
                .number("nearSpan", features.landmarkPatch().span())
                .parts("layers", network.layers());
    }

    private static RegressionStage read(Section in) {
        ShapeIndexedFeatures features = ShapeIndexedFeatures.of(
                in.integer("wholeCells"), in.number("wholeSpan"), in.integer("nearCells"), in.number("nearSpan"));
        return new RegressionStage(features, new MultilayerPerceptron(in.parts("layers", LinearMap.class)));
    }
}
