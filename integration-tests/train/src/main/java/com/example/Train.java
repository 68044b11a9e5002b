package com.example;

import dev.mien.applications.ClassifiedFace;
import dev.mien.applications.FaceClassifier;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Point;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.llc.Codebook;
import dev.mien.features.photo.Photo;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Trains a codebook and a classifier for synthetic sunglasses from one portrait, without any pretrained model. */
public final class Train {
    private static final int SAMPLES_PER_LABEL = 24;

    private Train() {}

    /**
     * Trains on the portrait at {@code arguments[0]}, saves the model to {@code arguments[1]}, and prints the predicted
     * labels without and with the glasses.
     */
    public static void main(String[] arguments) throws IOException {
        Photo original = Photo.read(Path.of(arguments[0]));
        Eyes eyes = FaceDetector.haar().detect(original).get(0).eyes();
        Photo withGlasses = drawGlasses(original, eyes);
        FaceAligner aligner = FaceAligner.builder().build();
        Codebook codebook =
                Codebook.learner().learn(List.of(aligner.align(original, eyes), aligner.align(withGlasses, eyes)));
        FacePipeline pipeline = FacePipeline.builder()
                .extractor(FeatureExtractor.llcPyramid(codebook))
                .build();

        List<Sample> samples = new ArrayList<>();
        Random random = new Random(1);
        for (int i = 0; i < SAMPLES_PER_LABEL; i++) {
            Eyes jitteredEyes = new Eyes(jitterPoint(eyes.left(), random), jitterPoint(eyes.right(), random));
            samples.add(new Sample(pipeline.features(original, jitteredEyes), "plain", "person " + i));
            samples.add(new Sample(pipeline.features(withGlasses, jitteredEyes), "glasses", "person " + i));
        }
        Path modelFile = Path.of(arguments[1]);
        FaceClassifier.of(pipeline, OneAgainstAll.trainer().train(LabelledFeatures.of(samples)))
                .save(modelFile);

        try (FaceClassifier model = FaceClassifier.load(modelFile)) {
            ClassifiedFace classified = model.classify(original).get(0);
            System.out.println(classified.labels().best().label() + ", then "
                    + model.rank(withGlasses, classified.face()).best().label());
        }
    }

    private static Point jitterPoint(Point point, Random random) {
        return new Point(point.x() + 2 * random.nextGaussian(), point.y() + 2 * random.nextGaussian());
    }

    /** Returns a copy of {@code photo} with a black rectangle over {@code eyes}. */
    private static Photo drawGlasses(Photo photo, Eyes eyes) throws IOException {
        BufferedImage image = new BufferedImage(photo.width(), photo.height(), BufferedImage.TYPE_3BYTE_BGR);
        image.getRaster()
                .setDataElements(
                        0, 0, photo.width(), photo.height(), photo.image().pixels());
        int eyeDistance = (int) eyes.distance();
        int width = 2 * eyeDistance;
        int height = eyeDistance / 2;
        int left = (int) eyes.left().x() - eyeDistance / 2;
        int top = (int) eyes.left().y() - eyeDistance / 4;
        image.setRGB(left, top, width, height, new int[width * height], 0, width);
        return Photo.of(image);
    }
}
