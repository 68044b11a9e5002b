package dev.mien.benchmarks.attributes;

import dev.mien.applications.attribute.AttributeTrainer;
import dev.mien.applications.dataset.DatasetException;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.names.NameDatasets;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.neural.OnnxEmbedding;
import dev.mien.features.neural.OnnxNetwork;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;

/** Loads the datasets of the attribute benchmarks. */
final class AttributeDatasets {
    private AttributeDatasets() {}

    /** Loads UTKFace's face crops with their five predefined folds. */
    static FaceDataset loadUtkFace(BenchmarkInputs inputs, String column) throws DatasetException {
        return inputs.loadDataset("utkface", column).cropped();
    }

    /** Loads the first photo of each person in LFW, labeled by gender. */
    static FaceDataset loadLfw(BenchmarkInputs inputs) throws DatasetException {
        return NameDatasets.loadLfw(inputs).labelledBy("gender");
    }

    /** Loads MTFL without its eye annotations, so that faces go through the detector as in production. */
    static FaceDataset loadMtfl(BenchmarkInputs inputs, String column) throws DatasetException {
        return inputs.loadDataset("mtfl", column).map(LabelledPhoto::withoutEyes);
    }

    static Predicate<LabelledPhoto> isInSplit(String name) {
        return photo -> name.equals(photo.columns().get("split"));
    }

    /** Combines the bundled detector with MobileFaceNet; returns empty if no model directory was specified. */
    static Optional<FacePipeline> createNeuralPipeline(BenchmarkInputs inputs) throws IOException {
        if (inputs.modelDirectory().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Pretrained.pipeline().toBuilder()
                .aligner(FaceAligner.arcFace())
                .extractor(OnnxEmbedding.arcFace(OnnxNetwork.read(inputs.resolveModel("mobilefacenet.onnx"))))
                .build());
    }

    static AttributeTrainer createTrainer(FacePipeline pipeline, BenchmarkInputs inputs) {
        return AttributeTrainer.builder()
                .pipeline(pipeline)
                .batch(inputs.createBatch())
                .build();
    }
}
