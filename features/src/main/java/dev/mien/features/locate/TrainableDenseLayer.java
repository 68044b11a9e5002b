package dev.mien.features.locate;

import dev.mien.core.internal.math.NativeMatrix;
import dev.mien.core.math.Kernels;
import dev.mien.core.math.LinearMap;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;

/** A dense layer during training, optimized by Adam (Kingma and Ba, 2015) with decoupled weight decay. */
final class TrainableDenseLayer {
    private static final float BETA_1 = 0.9f;
    private static final float BETA_2 = 0.99f;
    private static final float WEIGHT_DECAY = 0.5f;

    private final int inputCount;
    private final int outputCount;
    private final AdamParameters weights;
    private final AdamParameters biases;
    private final NativeMatrix weightMatrix;
    private final NativeMatrix gradientMatrix;
    private final NativeMatrix inputMatrix;
    private final NativeMatrix outputMatrix;
    private final float[] activations;

    TrainableDenseLayer(int inputCount, int outputCount, int batchSize, Random random) {
        this.inputCount = inputCount;
        this.outputCount = outputCount;
        this.weights = new AdamParameters(inputCount * outputCount);
        this.biases = new AdamParameters(outputCount);
        this.weightMatrix = new NativeMatrix(inputCount, outputCount);
        this.gradientMatrix = new NativeMatrix(inputCount, outputCount);
        this.inputMatrix = new NativeMatrix(batchSize, inputCount);
        this.outputMatrix = new NativeMatrix(batchSize, outputCount);
        this.activations = new float[batchSize * outputCount];
        for (int i = 0; i < weights.values.length; i++) {
            weights.values[i] = (float) (random.nextGaussian() * Math.sqrt(0.5 / inputCount));
        }
    }

    /** Returns the activations for a row-major batch of inputs. The next call overwrites the returned array. */
    float[] forward(float[] batch, boolean applyRelu) {
        weightMatrix.copyFrom(weights.values, 0);
        inputMatrix.copyFrom(batch, 0);
        outputMatrix.setProduct(1, inputMatrix, weightMatrix);
        outputMatrix.copyTo(activations);
        for (int row = 0; row < activations.length; row += outputCount) {
            for (int i = 0; i < outputCount; i++) {
                float value = activations[row + i] + biases.values[i];
                activations[row + i] = applyRelu ? Math.max(0, value) : value;
            }
        }
        return activations;
    }

    /** Applies one optimizer step, given the loss gradients with respect to the last forward pass's outputs. */
    void updateParameters(float[] outputGradients, float learningRate) {
        outputMatrix.copyFrom(outputGradients, 0);
        gradientMatrix.setProduct(1, inputMatrix.transposed(), outputMatrix);
        gradientMatrix.copyTo(weights.gradients);
        Arrays.fill(biases.gradients, 0);
        for (int row = 0; row < outputGradients.length; row += outputCount) {
            for (int i = 0; i < outputCount; i++) {
                biases.gradients[i] += outputGradients[row + i];
            }
        }
        weights.applyAdamStep(learningRate, 1 - learningRate * WEIGHT_DECAY);
        biases.applyAdamStep(learningRate, 1);
    }

    /** Returns the gradients of the preceding ReLU layer's pre-activations. Call after {@link #updateParameters}. */
    float[] backpropagateTo(TrainableDenseLayer previous) {
        float[] inputGradients = new float[previous.activations.length];
        inputMatrix.setProduct(1, outputMatrix, weightMatrix.transposed());
        inputMatrix.copyTo(inputGradients);
        for (int i = 0; i < inputGradients.length; i++) {
            inputGradients[i] *= Math.signum(previous.activations[i]);
        }
        return inputGradients;
    }

    /**
     * Converts this layer to an inference-time map, with input standardization and output scaling folded in.
     *
     * @param mean the value to subtract from each input
     * @param inputScale the multiplier of the centered inputs
     * @param outputScale the multiplier of each output, by output index
     */
    LinearMap toLinearMap(float[] mean, float inputScale, IntToDoubleFunction outputScale) {
        LinearMap.Builder map = LinearMap.builder(inputCount, outputCount);
        float[] column = new float[inputCount];
        for (int output = 0; output < outputCount; output++) {
            float scale = (float) outputScale.applyAsDouble(output);
            for (int i = 0; i < inputCount; i++) {
                column[i] = weights.values[i * outputCount + output] * inputScale * scale;
            }
            map.output(
                    output,
                    column,
                    scale * biases.values[output] - Kernels.get().dot(column, 0, mean, 0, inputCount));
        }
        return map.build();
    }

    private static final class AdamParameters {
        final float[] values;
        final float[] gradients;
        private final float[] firstMoments;
        private final float[] secondMoments;

        AdamParameters(int count) {
            values = new float[count];
            gradients = new float[count];
            firstMoments = new float[count];
            secondMoments = new float[count];
        }

        /** The small additive constants keep the moments of an inactive unit from becoming subnormal, which is slow. */
        void applyAdamStep(float learningRate, float decayFactor) {
            for (int i = 0; i < values.length; i++) {
                firstMoments[i] = BETA_1 * firstMoments[i] + (1 - BETA_1) * gradients[i] + 1e-20f;
            }
            for (int i = 0; i < values.length; i++) {
                secondMoments[i] = BETA_2 * secondMoments[i] + (1 - BETA_2) * gradients[i] * gradients[i] + 1e-12f;
            }
            for (int i = 0; i < values.length; i++) {
                values[i] =
                        decayFactor * values[i] - learningRate * firstMoments[i] / (float) Math.sqrt(secondMoments[i]);
            }
        }
    }
}
