package dev.mien.classifiers.sparse;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.Seeds;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An immutable trainer of {@link Alsr} models. Start from {@link SparseRepClassifier#alsr}, whose defaults scale with
 * the image size, or from one of the authors' three configurations: {@link #lfw143}, {@link #arGender} and
 * {@link #oulu}. Those expect faces of 90 x 110 pixels, and their masks must be supplied with {@link Builder#mask}.
 */
public final class AlsrTrainer implements SparseTrainer<Alsr> {
    /** The image width of the authors' configurations, in pixels. */
    public static final int PAPER_WIDTH = 90;

    /** The image height of the authors' configurations, in pixels. */
    public static final int PAPER_HEIGHT = 110;

    private final PatchGrid grid;
    private final PatchSelection selection;
    private final VotingRule voting;
    private final FaceMask mask;
    private final double maskFraction;
    private final Optional<StopList.Settings> stopList;
    private final long seed;

    private AlsrTrainer(Builder builder) {
        this.grid = new PatchGrid(builder.width, builder.height, builder.cells, builder.shape);
        this.selection = builder.selection;
        this.voting = builder.voting;
        this.mask = Objects.requireNonNullElse(builder.mask, FaceMask.all(grid.rowCount(), grid.columnCount()));
        this.maskFraction = builder.maskFraction;
        this.stopList = Optional.ofNullable(builder.stopList);
        this.seed = builder.seed;
        grid.checkCompatible(mask);
    }

    /**
     * Configures identification on LFW as the authors do, with a shortlist of 1,000 candidates to support their 40
     * atoms.
     *
     * @return a new builder whose grid has 25 rows and 20 columns
     */
    public static Builder lfw143() {
        return createPaperBuilder()
                .grid(25, 20, 10)
                .squares(32, 2)
                .neighbours(3, 0.55)
                .atoms(40)
                .shortlist(1000)
                .thresholds(0.1, 0.1);
    }

    /**
     * Configures gender classification on the AR database as the authors do.
     *
     * @return a new builder whose grid has 30 rows and 20 columns
     */
    public static Builder arGender() {
        return createPaperBuilder()
                .grid(30, 20, 10)
                .discs(16, 1)
                .neighbours(5, 0.7)
                .atoms(10)
                .thresholds(0.4, 0.1)
                .mirrored(true)
                .stopList(250, 0.05, 0.1, 0.1);
    }

    /**
     * Configures expression classification on Oulu-CASIA as the authors do. It expects Tan-Triggs normalized faces.
     *
     * @return a new builder whose grid has 24 rows and 20 columns
     */
    public static Builder oulu() {
        return createPaperBuilder()
                .grid(24, 20, 1)
                .discs(20, 3)
                .neighbours(7, 0.9)
                .atoms(3)
                .thresholds(0.1, 0.2);
    }

    private static Builder createPaperBuilder() {
        return new Builder(PAPER_WIDTH, PAPER_HEIGHT).mirrored(false);
    }

    @Override
    public Alsr train(LabelledFeatures data, Batch batch) {
        grid.checkCompatible(data.space());
        GalleryState state = GalleryState.of(data, collectParameters());
        Gallery gallery = state.gallery();
        grid.checkRowLength(gallery);
        PatchProjector projector = PatchProjector.fit(grid, gallery, Seeds.derive(seed, "sketcher"));
        Alsr model = new Alsr(
                state,
                PatchIndex.of(grid, selection, projector, gallery, batch),
                voting,
                mask,
                stopList.map(settings -> StopList.learn(settings, grid, gallery, Seeds.derive(seed, "words"), batch)));
        // Calibrate before learning the mask: probes that also selected the mask would give an optimistic bias.
        Alsr calibrated = model.calibrate(data, seed, batch);
        if (maskFraction == 1) {
            return calibrated;
        }
        List<Probe> probes = Probe.sampleProbes(data, gallery, MaskLearner.MAX_PROBE_COUNT, Seeds.derive(seed, "mask"));
        return calibrated.withMask(MaskLearner.learnMask(model, grid, probes, maskFraction, batch));
    }

    private Map<String, Object> collectParameters() {
        return Map.of(
                "method", "alsr",
                "grid", grid,
                "selection", selection,
                "voting", voting,
                "learnedShare", maskFraction,
                "stopList", stopList.map(String::valueOf).orElse("none"),
                "seed", seed);
    }

    /** A builder of {@link AlsrTrainer}. Its defaults are Mien's, not the paper's. It is not thread-safe. */
    public static final class Builder {
        private final int width;
        private final int height;
        private PatchGrid.Cells cells = new PatchGrid.Cells(16, 13, 0);
        private PatchGrid.Shape shape;
        private PatchSelection selection = new PatchSelection(3, 0.55, 400, 20, true);
        private VotingRule voting = new VotingRule(0.1, 0.1, false);
        private @Nullable FaceMask mask;
        private double maskFraction = 1;
        private StopList.@Nullable Settings stopList;
        private long seed;

        Builder(int width, int height) {
            this.width = Preconditions.checkInRange("width", width, 12, PatchGrid.MAX_SIDE);
            this.height = Preconditions.checkInRange("height", height, 12, PatchGrid.MAX_SIDE);
            int side = Math.min(width, height) * 4 / 15;
            this.shape = new PatchGrid.Shape(side, Math.max(1, Math.round(side / 12f)), false);
        }

        /**
         * Sets the regular grid of patch positions.
         *
         * @param rowCount the number of grid rows, in [1, 100]; the default is 16
         * @param columnCount the number of grid columns, in [1, 100]; the default is 13
         * @param border the margin at each image edge that no patch covers, in pixels, in [0, 2048]; the default is 0
         * @return this builder
         * @throws IllegalArgumentException if an argument is out of range
         */
        public Builder grid(int rowCount, int columnCount, int border) {
            cells = new PatchGrid.Cells(rowCount, columnCount, border);
            return this;
        }

        /**
         * Selects square patches. This is the default shape, with a side of 4/15 of the shorter image side and a stride
         * of about 1/12 of the patch side.
         *
         * @param side the patch side in pixels, in [3, 2048]
         * @param stride the horizontal and vertical sampling step in pixels; it must give 3 to 40 samples per side
         * @return this builder
         * @throws IllegalArgumentException if an argument is out of range
         */
        public Builder squares(int side, int stride) {
            shape = new PatchGrid.Shape(side, stride, false);
            return this;
        }

        /**
         * Selects circular patches, which are {@linkplain #squares square patches} without the corner pixels.
         *
         * @param diameter the patch diameter in pixels, in [3, 2048]
         * @param stride the horizontal and vertical sampling step in pixels; it must give 3 to 40 samples per diameter
         * @return this builder
         * @throws IllegalArgumentException if an argument is out of range
         */
        public Builder discs(int diameter, int stride) {
            shape = new PatchGrid.Shape(diameter, stride, true);
            return this;
        }

        /**
         * Sets the spatial and similarity criteria that select the dictionary of a query patch.
         *
         * @param side the side of the square neighborhood around the query patch's cell, in cells; an odd number in
         *     [1, 15]. The default is 3; larger values tolerate less accurate alignment
         * @param similarityThreshold the cosine similarity to the query patch that a gallery patch must exceed, in
         *     [-1, 1]; the default is 0.55
         * @return this builder
         * @throws IllegalArgumentException if an argument is out of range or {@code side} is even
         */
        public Builder neighbours(int side, double similarityThreshold) {
            selection = new PatchSelection(
                    side, similarityThreshold, selection.shortlistSize(), selection.maxAtoms(), selection.mirrored());
            return this;
        }

        /**
         * Limits the candidates of a query patch to the neighboring gallery patches that are most similar to it after
         * PCA whitening. This approximation is not in the paper. With at most 8 labels, each label gets an equal quota
         * of candidates. A sparse code uses at most one atom per 20 candidates.
         *
         * @param candidateCount the shortlist size, at least 20; the default is 400
         * @return this builder
         * @throws IllegalArgumentException if {@code candidateCount} is less than 20
         */
        public Builder shortlist(int candidateCount) {
            selection = new PatchSelection(
                    selection.neighborhoodSize(),
                    selection.similarityThreshold(),
                    candidateCount,
                    selection.maxAtoms(),
                    selection.mirrored());
            return this;
        }

        /**
         * Disables the shortlist, so that every neighboring patch is a candidate, as in the paper. Classification is
         * many times slower.
         *
         * @return this builder
         */
        public Builder exhaustive() {
            return shortlist(Integer.MAX_VALUE);
        }

        /**
         * Sets the sparsity level, which the paper calls L.
         *
         * @param maxAtoms the maximum number of gallery patches in the code of a query patch, at least 1; the default
         *     is 20
         * @return this builder
         * @throws IllegalArgumentException if {@code maxAtoms} is less than 1
         */
        public Builder atoms(int maxAtoms) {
            selection = new PatchSelection(
                    selection.neighborhoodSize(),
                    selection.similarityThreshold(),
                    selection.shortlistSize(),
                    maxAtoms,
                    selection.mirrored());
            return this;
        }

        /**
         * Sets whether the gallery is augmented with horizontally flipped faces.
         *
         * @param mirrored whether to index the mirror image of each gallery face; the default is {@code true}
         * @return this builder
         */
        public Builder mirrored(boolean mirrored) {
            selection = new PatchSelection(
                    selection.neighborhoodSize(),
                    selection.similarityThreshold(),
                    selection.shortlistSize(),
                    selection.maxAtoms(),
                    mirrored);
            return this;
        }

        /**
         * Sets the thresholds that turn a patch's class contributions into votes.
         *
         * @param sciThreshold the sparsity concentration index (SCI) that a patch must exceed to vote, in [0, 0.99];
         *     the default is 0.1
         * @param contributionThreshold the fraction of the patch's largest contribution that a label must exceed to
         *     receive a vote, in [0, 0.99]; the default is 0.1
         * @return this builder
         * @throws IllegalArgumentException if an argument is out of range
         */
        public Builder thresholds(double sciThreshold, double contributionThreshold) {
            voting = new VotingRule(sciThreshold, contributionThreshold, voting.majority());
            return this;
        }

        /**
         * Selects majority voting: each patch that exceeds the SCI threshold casts one vote, for the label with the
         * minimum residual. The contribution threshold is ignored.
         *
         * @return this builder
         */
        public Builder majorityVote() {
            voting = new VotingRule(voting.sciThreshold(), voting.contributionThreshold(), true);
            return this;
        }

        /**
         * Restricts voting to some grid cells. By default, all cells vote.
         *
         * @param mask a mask with the row and column counts of the {@linkplain #grid grid}
         * @return this builder
         */
        public Builder mask(FaceMask mask) {
            this.mask = Objects.requireNonNull(mask, "mask");
            return this;
        }

        /**
         * Enables mask learning, which is not in the paper. Training retains the cells of the mask that have the
         * largest vote margins on up to 300 held-out gallery faces. With one face per label, no face can be held out
         * and the mask is unchanged.
         *
         * @param fraction the fraction of the mask's enabled cells to retain, in [0.01, 1]; the default is 1
         * @return this builder
         * @throws IllegalArgumentException if {@code fraction} is out of range
         */
        public Builder learnMask(double fraction) {
            maskFraction = Preconditions.checkInRange("fraction", fraction, 0.01, 1);
            return this;
        }

        /**
         * Enables a stop list. Training learns a visual vocabulary by k-means, and query patches that are assigned to
         * uninformative words do not vote. By default, there is no stop list.
         *
         * @param wordCount the vocabulary size, in [1, 10000]
         * @param frequentFraction the fraction of words to exclude that occur under the most labels, in [0, 0.45]
         * @param rareFraction the fraction of words to exclude that occur under the fewest labels, in [0, 0.45]
         * @param outlierFraction the fraction of a query's patches to exclude that are farthest from their nearest
         *     words, in [0, 0.9]
         * @return this builder
         * @throws IllegalArgumentException if an argument is out of range
         */
        public Builder stopList(int wordCount, double frequentFraction, double rareFraction, double outlierFraction) {
            stopList = new StopList.Settings(wordCount, frequentFraction, rareFraction, outlierFraction);
            return this;
        }

        /**
         * Sets the seed for sampling training patches and held-out faces.
         *
         * @param seed any value; the default is 0
         * @return this builder
         */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /**
         * Validates the settings and creates the trainer.
         *
         * @return an immutable trainer
         * @throws IllegalArgumentException if the patch side plus both borders exceeds the shorter image side, or the
         *     dimensions of the mask differ from the grid's
         */
        public AlsrTrainer build() {
            return new AlsrTrainer(this);
        }
    }
}
