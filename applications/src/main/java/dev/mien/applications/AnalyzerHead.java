package dev.mien.applications;

import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.Predictor;
import dev.mien.classifiers.powerset.AttributesPowerset;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Section;
import dev.mien.features.FacePipeline;

/**
 * The stored form of one model of a {@link FaceAnalyzer}, without its pipeline. The predictor's feature space and
 * {@code detectorIndex} identify the pipeline in the analyzer's {@link PipelineTable}.
 *
 * @param confidenceThreshold the threshold of a {@link FaceClassifier}; unused for other predictors
 */
record AnalyzerHead(Predictor predictor, double confidenceThreshold, int detectorIndex) {
    static final Codec<AnalyzerHead> CODEC =
            Codec.of("analyzer-head", AnalyzerHead.class, AnalyzerHead::write, AnalyzerHead::read);

    /** A loaded regressor or powerset. The analyzer does not expose its models, so their class need not be restored. */
    private record LoadedModel(FacePipeline pipeline, Predictor predictor) implements FaceModel {
        LoadedModel {
            predictor.requireSpace(pipeline.space());
        }

        @Override
        public FaceModel withPipeline(FacePipeline newPipeline) {
            return new LoadedModel(newPipeline, predictor);
        }
    }

    /** Returns false for a user's own implementation, which is stored whole because its predictor may have no codec. */
    static boolean isSeparable(FaceModel model) {
        return model instanceof FaceClassifier
                || model instanceof FaceRegressor
                || model instanceof LoadedModel
                || model.predictor() instanceof AttributesPowerset;
    }

    static AnalyzerHead of(FaceModel model, int detectorIndex) {
        return new AnalyzerHead(
                model.predictor(),
                model instanceof FaceClassifier classifier
                        ? classifier.unsureBelow()
                        : FaceClassifier.DEFAULT_CONFIDENCE_THRESHOLD,
                detectorIndex);
    }

    FaceModel toModel(PipelineTable pipelines) {
        FacePipeline pipeline = pipelines.getPipeline(predictor.space(), detectorIndex);
        return predictor instanceof Classifier classifier
                ? FaceClassifier.of(pipeline, classifier).unsureBelow(confidenceThreshold)
                : new LoadedModel(pipeline, predictor);
    }

    private void write(Section.Writer out) {
        out.part("predictor", predictor).number("confidenceThreshold", confidenceThreshold);
        if (detectorIndex != 0) {
            out.integer("detectorIndex", detectorIndex);
        }
    }

    private static AnalyzerHead read(Section in) {
        return new AnalyzerHead(
                in.part("predictor", Predictor.class),
                in.number("confidenceThreshold"),
                in.has("detectorIndex") ? in.integer("detectorIndex") : 0);
    }
}
