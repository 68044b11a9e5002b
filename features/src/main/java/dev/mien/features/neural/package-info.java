/**
 * ONNX networks, run by OpenCV DNN. {@link dev.mien.features.neural.NetworkDetector} and {@link
 * dev.mien.features.neural.FaceNetwork} run Mien's own networks; {@link dev.mien.features.neural.YuNet} and {@link
 * dev.mien.features.neural.OnnxEmbedding} run those of others. Weights are read from a file or a stream, or downloaded
 * on explicit request by {@link dev.mien.features.neural.NetworkCache}.
 */
@NullMarked
package dev.mien.features.neural;

import org.jspecify.annotations.NullMarked;
