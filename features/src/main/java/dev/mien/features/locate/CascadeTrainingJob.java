package dev.mien.features.locate;

import dev.mien.core.batch.Batch;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.internal.Seeds;
import dev.mien.features.locate.PerceptronTrainer.Hyperparameters;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * One run of {@link LocatorTrainer#train}. Each item's random numbers are derived from a seed key and the item's index,
 * so the result does not depend on the number of threads. The seed keys determine what a seed trains and must not
 * change.
 */
final class CascadeTrainingJob {
    /**
     * The training configuration of one stage.
     *
     * @param jitter the scale of the noise added to each positive estimate, in frame units; it compensates for the
     *     earlier stages having a lower error on their training faces than on unseen faces
     * @param negativeRatio the number of top-scoring negatives per positive sample
     */
    private record StageConfiguration(ShapeIndexedFeatures features, double jitter, double negativeRatio) {}

    /** The stages, from coarse to fine. */
    private static final List<StageConfiguration> STAGE_CONFIGURATIONS = List.of(
            new StageConfiguration(ShapeIndexedFeatures.of(8, 3), 0, 1),
            new StageConfiguration(ShapeIndexedFeatures.of(9, 2.7), 0.05, 0.6),
            new StageConfiguration(ShapeIndexedFeatures.of(8, 2.6, 4, 1.1), 0.05, 0.4),
            new StageConfiguration(ShapeIndexedFeatures.of(8, 2.6, 4, 0.8), 0.035, 0.3),
            new StageConfiguration(ShapeIndexedFeatures.of(6, 2.4, 5, 0.65), 0.025, 0.2));

    /**
     * A randomized training step.
     *
     * @param progressLabel the text reported to the progress listener
     * @param seedKey the fixed argument of {@link Seeds#derive}
     */
    private record RandomizedStep(String progressLabel, String seedKey) {}

    private static final RandomizedStep AUGMENT_FACES = new RandomizedStep("Augmenting faces", "Distorting faces");
    private static final RandomizedStep AUGMENT_BACKGROUNDS =
            new RandomizedStep("Augmenting backgrounds", "Turning backgrounds");
    private static final RandomizedStep SAMPLE_POSITIVE_WINDOWS =
            new RandomizedStep("Sampling positive windows", "Placing windows");
    private static final RandomizedStep SAMPLE_NEGATIVE_WINDOWS =
            new RandomizedStep("Sampling negative windows", "Drawing windows");
    private static final RandomizedStep SAMPLE_INITIAL_SHAPES =
            new RandomizedStep("Sampling initial shapes", "Placing starts");

    private static final String PROPOSAL_NETWORK_SEED_KEY = "scout";
    private static final String JITTER_SEED_KEY_SUFFIX = ": shaking";

    private static final int MINING_ROUNDS = 2;
    private static final int INITIALIZATIONS_PER_COPY = 2;

    /** The maximum roll of a face in an axis-aligned window. */
    private static final double MAX_ROLL = Math.toRadians(48);

    private static final double MIN_WINDOW_SIDE = 20;

    private final Batch batch;
    private final long seed;
    private final List<LandmarkedPhoto> faces;

    /** The photos from which negatives are mined. Their estimates are placeholders. */
    private final List<CascadeTrainingSample> negativeSources = new ArrayList<>();

    CascadeTrainingJob(List<LandmarkedPhoto> originals, List<Photo> backgrounds, int copies, long seed, Batch batch) {
        this.batch = batch;
        this.seed = seed;
        List<LandmarkedPhoto> repeated = new ArrayList<>();
        originals.forEach(face -> repeated.addAll(Collections.nCopies(hasLargeYaw(face) ? 2 * copies : copies, face)));
        this.faces = mapWithRandom(AUGMENT_FACES, repeated, ImageAugmenter::augment);
        ShapeEstimate placeholder = ShapeEstimate.unscored(LandmarkShape.ofMeanShape(Similarity.IDENTITY));
        for (int i = 0; i < originals.size(); i++) {
            LandmarkedPhoto face = faces.get(i * (faces.size() / originals.size()));
            LandmarkShape groundTruth = LandmarkShape.of(face.landmarks().points());
            if (i % 2 == 0) {
                negativeSources.add(new CascadeTrainingSample(face.photo(), groundTruth, false, placeholder));
            } else {
                Photo upsideDown =
                        rotatePhoto(face.photo(), Math.PI + groundTruth.frame().angle(), 1);
                negativeSources.add(new CascadeTrainingSample(upsideDown, null, false, placeholder));
            }
        }
        for (List<Photo> variants :
                mapWithRandom(AUGMENT_BACKGROUNDS, backgrounds, CascadeTrainingJob::augmentBackground)) {
            variants.forEach(
                    variant -> negativeSources.add(new CascadeTrainingSample(variant, null, false, placeholder)));
        }
    }

    /** Returns whether a face is non-frontal. Such faces are rare and difficult, so they are oversampled twofold. */
    private static boolean hasLargeYaw(LandmarkedPhoto face) {
        Similarity toFrame = LandmarkShape.of(face.landmarks().points()).frame().inverse();
        return Math.abs(toFrame.apply(face.landmarks().nose()).x()) > 0.2;
    }

    /** Returns four rotations of a large background, downscaled to 1,000 pixels, or a small one unchanged. */
    private static List<Photo> augmentBackground(Photo background, Random random) {
        double downscale = Math.max(background.width(), background.height()) / 1000.0;
        return downscale < 1
                ? List.of(background)
                : IntStream.range(0, 4)
                        .mapToObj(
                                i -> rotatePhoto(background, i * Math.PI / 2 + 0.2 * random.nextGaussian(), downscale))
                        .toList();
    }

    private static Photo rotatePhoto(Photo photo, double angle, double downscale) {
        int width = (int) Math.ceil(photo.width() / downscale);
        int height = (int) Math.ceil(photo.height() / downscale);
        Point center = Point.centerOf(photo.width(), photo.height());
        Similarity toPhoto = Similarity.around(Point.centerOf(width, height), center, downscale, angle);
        return Photo.of(photo.render(toPhoto, width, height, Rendering.GREY));
    }

    /** Trains the proposal network on random negatives, then retrains it after each round of hard negative mining. */
    ProposalNetwork trainProposalNetwork(Hyperparameters hyperparameters) {
        List<CascadeTrainingSample> positives = samplePositives(SAMPLE_POSITIVE_WINDOWS, 1);
        List<TrainingExample> examples = new ArrayList<>(createWindowExamples(positives));
        List<CascadeTrainingSample> repeated = IntStream.range(0, positives.size())
                .mapToObj(i -> negativeSources.get(i % negativeSources.size()))
                .toList();
        examples.addAll(createWindowExamples(
                mapWithRandom(SAMPLE_NEGATIVE_WINDOWS, repeated, CascadeTrainingJob::sampleRandomWindow).stream()
                        .filter(CascadeTrainingJob::isNegative)
                        .toList()));
        for (int round = 0; ; round++) {
            ProposalNetwork proposalNetwork = new ProposalNetwork(
                    PerceptronTrainer.fit(examples, 0, hyperparameters, Seeds.derive(seed, PROPOSAL_NETWORK_SEED_KEY)));
            if (round == MINING_ROUNDS) {
                return proposalNetwork;
            }
            examples.addAll(createWindowExamples(mineHardNegatives(proposalNetwork, -2, positives.size() / 2)));
        }
    }

    private List<TrainingExample> createWindowExamples(List<CascadeTrainingSample> samples) {
        return batch.map(
                "Extracting window features",
                samples,
                sample -> TrainingExample.ofLabel(
                        ProposalNetwork.extractWindowFeatures(
                                sample.photo(), sample.estimate().shape()),
                        sample.positive()));
    }

    private static CascadeTrainingSample sampleRandomWindow(CascadeTrainingSample source, Random random) {
        Photo photo = source.photo();
        Point center = new Point(photo.width() * random.nextDouble(), photo.height() * random.nextDouble());
        double pixelsPerUnit = MIN_WINDOW_SIDE / LandmarkShape.BOX_SIDE * Math.pow(8, random.nextDouble());
        return source.withEstimate(ShapeEstimate.unscored(
                LandmarkShape.ofMeanShape(Similarity.around(LandmarkShape.ORIGIN, center, pixelsPerUnit, 0))));
    }

    /** In a photo with a face, only windows on that head are negatives: the background may have unlabeled faces. */
    private static boolean isNegative(CascadeTrainingSample sample) {
        LandmarkShape groundTruth = sample.groundTruth();
        return groundTruth == null
                || (sample.isOffFace()
                        && groundTruth
                                        .center()
                                        .distanceTo(sample.estimate().shape().center())
                                < 1.4 * groundTruth.frame().scale());
    }

    private List<CascadeTrainingSample> mineHardNegatives(
            ProposalNetwork proposalNetwork, double minLogOdds, int count) {
        List<CascadeTrainingSample> negatives = new ArrayList<>();
        batch.map(
                        "Mining hard negatives",
                        negativeSources,
                        source -> proposalNetwork.proposeWindows(source.photo(), MIN_WINDOW_SIDE, minLogOdds).stream()
                                .map(source::withEstimate)
                                .filter(CascadeTrainingJob::isNegative)
                                .toList())
                .forEach(negatives::addAll);
        return selectTopScoring(negatives, count);
    }

    private static List<CascadeTrainingSample> selectTopScoring(List<CascadeTrainingSample> samples, int count) {
        return samples.stream()
                .sorted(Comparator.comparingDouble(sample -> -sample.estimate().logOdds()))
                .limit(count)
                .toList();
    }

    /** Samples initial shapes on every face, with the proposal grid's quantization error times {@code jitterScale}. */
    private List<CascadeTrainingSample> samplePositives(RandomizedStep step, double jitterScale) {
        List<LandmarkedPhoto> repeated = Collections.nCopies(INITIALIZATIONS_PER_COPY, faces).stream()
                .flatMap(List::stream)
                .toList();
        return mapWithRandom(step, repeated, (face, random) -> {
            LandmarkShape groundTruth = LandmarkShape.of(face.landmarks().points());
            double shift = jitterScale * 0.3 * ProposalNetwork.WINDOW.span() / ProposalNetwork.WINDOW.cellsPerSide();
            double logScale = jitterScale * 0.3 * Math.log(ProposalNetwork.SCALE_FACTOR);
            double roll = MAX_ROLL * (2 * random.nextDouble() - 1) * (random.nextBoolean() ? 1 : 0.4);
            Similarity perturbation = LandmarkShape.createPerturbation(
                    shift * random.nextGaussian(),
                    shift * random.nextGaussian(),
                    logScale * random.nextGaussian(),
                    roll);
            return new CascadeTrainingSample(
                    face.photo(),
                    groundTruth,
                    true,
                    ShapeEstimate.unscored(LandmarkShape.ofMeanShape(perturbation.andThen(groundTruth.frame()))));
        });
    }

    /** Trains each stage on the preceding stages' estimates for the positives and for the hardest negatives. */
    List<RegressionStage> trainStages(ProposalNetwork proposalNetwork, Hyperparameters hyperparameters) {
        List<CascadeTrainingSample> positives = samplePositives(SAMPLE_INITIAL_SHAPES, 1.5);
        List<CascadeTrainingSample> negatives = mineHardNegatives(proposalNetwork, -3.5, 4 * positives.size()).stream()
                .map(sample -> sample.withEstimate(
                        ShapeEstimate.unscored(sample.estimate().shape())))
                .toList();
        List<RegressionStage> stages = new ArrayList<>();
        for (StageConfiguration configuration : STAGE_CONFIGURATIONS) {
            String seedKey = "Stage " + (stages.size() + 1) + " of " + STAGE_CONFIGURATIONS.size();
            String progressPrefix = "Stage " + (stages.size() + 1) + "/" + STAGE_CONFIGURATIONS.size() + ": ";
            List<CascadeTrainingSample> samples = new ArrayList<>(mapWithRandom(
                    new RandomizedStep(progressPrefix + "adding jitter", seedKey + JITTER_SEED_KEY_SUFFIX),
                    positives,
                    (sample, random) -> addJitter(sample, configuration.jitter(), random)));
            samples.addAll(negatives.subList(
                    0, Math.min(negatives.size(), (int) (configuration.negativeRatio() * positives.size()))));
            List<TrainingExample> examples = batch.map(
                    progressPrefix + "extracting features",
                    samples,
                    sample -> sample.toTrainingExample(configuration
                            .features()
                            .extract(sample.photo(), sample.estimate().shape())));
            MultilayerPerceptron network = PerceptronTrainer.fit(
                    examples, LandmarkShape.COORDINATE_COUNT, hyperparameters, Seeds.derive(seed, seedKey));
            RegressionStage stage = new RegressionStage(configuration.features(), network);
            stages.add(stage);
            if (stages.size() < STAGE_CONFIGURATIONS.size()) {
                positives = batch.map(
                        progressPrefix + "updating positives",
                        IntStream.range(0, positives.size()).boxed().toList(),
                        i -> samples.get(i)
                                .withEstimate(stage.updateEstimate(
                                        examples.get(i).input(), samples.get(i).estimate())));
                List<CascadeTrainingSample> updatedNegatives = batch.map(
                        progressPrefix + "updating negatives",
                        negatives,
                        sample -> sample.withEstimate(stage.updateEstimate(sample.photo(), sample.estimate())));
                negatives = selectTopScoring(
                        updatedNegatives.stream()
                                .filter(CascadeTrainingSample::isOffFace)
                                .toList(),
                        Math.max(negatives.size() / 3, (int) (configuration.negativeRatio() * positives.size())));
            }
        }
        return stages;
    }

    private static CascadeTrainingSample addJitter(CascadeTrainingSample sample, double jitter, Random random) {
        double sigma = jitter * Math.abs(random.nextGaussian());
        float[] offsets = new float[LandmarkShape.COORDINATE_COUNT];
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = (float) (0.5 * sigma * random.nextGaussian());
        }
        Similarity perturbation = LandmarkShape.createPerturbation(
                sigma * random.nextGaussian(),
                sigma * random.nextGaussian(),
                sigma * random.nextGaussian(),
                sigma * random.nextGaussian());
        return sample.withEstimate(new ShapeEstimate(
                sample.estimate().shape().perturbedBy(perturbation).movedBy(offsets),
                sample.estimate().logOdds()));
    }

    private <I, O> List<O> mapWithRandom(RandomizedStep step, List<I> items, BiFunction<I, Random, O> function) {
        return batch.map(
                step.progressLabel(),
                IntStream.range(0, items.size()).boxed().toList(),
                i -> function.apply(items.get(i), new Random(Seeds.derive(seed, step.seedKey(), i.toString()))));
    }
}
