package dev.mien.benchmarks.sparse;

import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.sparse.AlsrPreset;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.sparse.AlsrTrainer;
import dev.mien.classifiers.sparse.FaceMask;
import dev.mien.features.FacePipeline;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Photo;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A data set of the ALSR paper, with the authors' training and test split.
 *
 * @param name the directory name
 * @param samplesPerPerson the number of consecutive faces of one label that are treated as one person, because the CSV
 *     files have no person ids
 */
record AlsrDataset(String name, AlsrPreset preset, int samplesPerPerson, double publishedAccuracy) {
    static final AlsrDataset LFW = new AlsrDataset("lfw143", AlsrPreset.LFW143, 1, 0.8079);
    static final AlsrDataset AR = new AlsrDataset("ar-gender", AlsrPreset.AR_GENDER, 14, 0.9886);
    static final AlsrDataset OULU = new AlsrDataset("oulu", AlsrPreset.OULU, 10, 0.6816);
    static final List<AlsrDataset> ALL = List.of(LFW, AR, OULU);

    /** The sampling stride of the benchmarks that use a subset of the queries. */
    static final int QUERY_STRIDE = 9;

    String key() {
        return name.replace('-', '_');
    }

    /** Returns the same data set with raw pixel features and Mien's default settings. */
    AlsrDataset withDefaults() {
        return new AlsrDataset(name, AlsrPreset.DEFAULT, samplesPerPerson, publishedAccuracy);
    }

    FaceMask readMask(BenchmarkInputs inputs) throws IOException {
        return FaceMask.parse(Files.readString(inputs.resolveData("alsr/" + name + "/mask.txt")));
    }

    /** Creates a builder with the preset's settings and the authors' mask. */
    AlsrTrainer.Builder createTrainerBuilder(BenchmarkInputs inputs) throws IOException {
        return preset.trainer().mask(readMask(inputs));
    }

    LabelledFeatures readGallery(BenchmarkInputs inputs) throws IOException {
        return readSplit(inputs, "train", 1);
    }

    LabelledFeatures readQueries(BenchmarkInputs inputs, int stride) throws IOException {
        return readSplit(inputs, "test", stride);
    }

    private LabelledFeatures readSplit(BenchmarkInputs inputs, String split, int stride) throws IOException {
        List<LabelledPhoto> photos = inputs.loadDataset("alsr/" + name, "label").photos().stream()
                .filter(photo -> split.equals(photo.columns().get("split")))
                .toList();
        List<Sample> samples = new ArrayList<>();
        Map<String, Integer> countsByLabel = new HashMap<>();
        try (FacePipeline pipeline = preset.pipeline(FaceDetector.haar())) {
            for (int i = 0; i < photos.size(); i += stride) {
                LabelledPhoto photo = photos.get(i);
                String person =
                        photo.label() + (countsByLabel.merge(photo.label(), 1, Integer::sum) - 1) / samplesPerPerson;
                samples.add(
                        new Sample(pipeline.features(Photo.read(photo.file()).image()), photo.label(), person));
            }
        }
        return LabelledFeatures.of(samples);
    }
}
