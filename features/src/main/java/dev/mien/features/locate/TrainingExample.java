package dev.mien.features.locate;

import java.util.Optional;

/**
 * A network input with its training targets.
 *
 * @param targetOffsets the regression target of each coordinate; empty if the example has no regression loss
 * @param faceLabel whether the input is a face; empty if that is ambiguous
 */
@SuppressWarnings("ArrayRecordComponent") // The arrays do not escape the package.
record TrainingExample(float[] input, float[] targetOffsets, Optional<Boolean> faceLabel) {
    static TrainingExample ofLabel(float[] input, boolean faceLabel) {
        return new TrainingExample(input, new float[0], Optional.of(faceLabel));
    }
}
