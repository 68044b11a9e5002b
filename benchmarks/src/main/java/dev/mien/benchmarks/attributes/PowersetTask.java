package dev.mien.benchmarks.attributes;

import dev.mien.applications.age.AgeBand;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.powerset.PosedFaces;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.classifiers.Attribute;
import dev.mien.classifiers.Trainer;
import dev.mien.classifiers.evaluation.CrossValidation;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.powerset.AttributeClassifier;
import dev.mien.classifiers.powerset.PowersetTrainer;
import dev.mien.core.batch.Batch;
import dev.mien.features.FacePipeline;
import java.io.IOException;
import java.util.function.Function;

/**
 * A gender classification task on one dataset, trained either alone or jointly with a second attribute.
 *
 * @param jointTrainerFactory creates the trainer of the joint model
 */
record PowersetTask(
        CrossValidation folds, Function<PowersetTrainer, Trainer<AttributeClassifier>> jointTrainerFactory) {
    static final String GENDER = "gender";
    static final Attribute AGE_BAND = AgeBand.of(Attribute.column("age"));

    /** The annotated faces in MTFL and LFW are large, so skipping smaller detection scales saves time. */
    private static final double MIN_FACE_SIZE = 0.25;

    /** Loads UTKFace's crops, each of which is treated as a detection box. */
    static FaceDataset loadUtkFace(BenchmarkInputs inputs) throws IOException {
        return AttributeDatasets.loadUtkFace(inputs, GENDER);
    }

    /** Extracts both splits of MTFL, using the Haar detector's boxes. */
    static PosedFaces extractMtfl(BenchmarkInputs inputs, FacePipeline pipeline) throws IOException {
        return extractFaces(inputs.loadDataset("mtfl", GENDER), pipeline, inputs);
    }

    /** Extracts the first photo of each person in LFW, using the Haar detector's boxes. */
    static PosedFaces extractLfw(BenchmarkInputs inputs, FacePipeline pipeline) throws IOException {
        FaceDataset dataset = inputs.loadDataset("lfw", GENDER);
        return extractFaces(dataset.filter(photo -> photo.file().toString().endsWith("_0001.jpg")), pipeline, inputs);
    }

    /** Creates the task with age bands as the second attribute, on the dataset's predefined folds. */
    static PowersetTask byAge(Extraction faces) {

        return new PowersetTask(faces.crossValidation(0), settings -> settings.forLabels(AGE_BAND));
    }

    /** Creates the task with eye pose classes, which are refitted in each of five seeded folds. */
    static PowersetTask byEyePose(PosedFaces faces) {
        return new PowersetTask(CrossValidation.of(faces.features(), 5, 0), settings -> faces.trainer(settings, 0));
    }

    Evaluation evaluateSingle(PowersetTrainer settings, Batch batch) {
        return folds.evaluate(settings.forLabels(), batch);
    }

    Evaluation evaluateJoint(PowersetTrainer settings, Batch batch) {
        return folds.evaluate(jointTrainerFactory.apply(settings), batch);
    }

    private static PosedFaces extractFaces(FaceDataset photos, FacePipeline pipeline, BenchmarkInputs inputs) {
        FacePipeline largeFacePipeline = pipeline.toBuilder()
                .detector(pipeline.detector().withSmallestFace(MIN_FACE_SIZE))
                .build();
        return PosedFaces.read(photos, largeFacePipeline, inputs.createBatch());
    }
}
