package dev.mien.classifiers.sparse;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.core.Ranking;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Provenance;
import dev.mien.core.store.Section;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The state common to SRC and ALSR models, independent of the coding method.
 *
 * @param logitScale the inverse temperature that converts scores to calibrated logits
 * @param sciThreshold the SCI that a query must exceed to be accepted; negative if rejection is disabled, and empty if
 *     it must be fitted again
 * @param impostors the quantized faces on which the threshold is fitted; empty if impostors are simulated
 */
record GalleryState(
        Gallery gallery,
        double logitScale,
        OptionalDouble sciThreshold,
        List<short[]> impostors,
        Provenance provenance) {
    static final Codec<GalleryState> CODEC =
            Codec.of("sparse-enrolment", GalleryState.class, GalleryState::write, GalleryState::read);

    private static final String FALSE_ACCEPT_RATE = "falseAcceptRate";

    GalleryState {
        Preconditions.checkInRange("logitScale", logitScale, 0, Float.MAX_VALUE);
        sciThreshold.ifPresent(value -> Preconditions.checkInRange("sciThreshold", value, -1, 1));
    }

    /** Creates an uncalibrated state with rejection disabled. */
    static GalleryState of(LabelledFeatures data, Map<String, ?> parameters) {
        return new GalleryState(
                Gallery.of(data),
                1,
                OptionalDouble.of(-1),
                List.of(),
                Provenance.of(parameters, data.counts(), data.terms()));
    }

    /** Returns the target false-accept rate; empty if rejection is disabled. */
    Optional<Double> findFalseAcceptRate() {
        return Optional.ofNullable(provenance.parameters().get(FALSE_ACCEPT_RATE))
                .map(Double::valueOf);
    }

    /** Returns a copy with another gallery, a stale threshold, and without the impostors that were enrolled. */
    GalleryState withGallery(Gallery newGallery) {
        return new GalleryState(
                newGallery,
                logitScale,
                withStaleThreshold().sciThreshold,
                impostors.stream()
                        .filter(impostor -> !newGallery.containsDuplicate(impostor, gallery.size()))
                        .toList(),
                Provenance.of(provenance.parameters(), newGallery.countFacesByLabel(), provenance.dataTerms()));
    }

    /** Returns a copy whose threshold must be fitted again, or this state if rejection is disabled. */
    GalleryState withStaleThreshold() {
        return findFalseAcceptRate().isEmpty()
                ? this
                : new GalleryState(gallery, logitScale, OptionalDouble.empty(), impostors, provenance);
    }

    GalleryState withLogitScale(double value) {
        return new GalleryState(gallery, value, sciThreshold, impostors, provenance);
    }

    GalleryState withSciThreshold(double value, double falseAcceptRate, List<short[]> newImpostors) {
        Map<String, Object> parameters = new TreeMap<>(provenance.parameters());
        parameters.put(FALSE_ACCEPT_RATE, falseAcceptRate);
        return new GalleryState(
                gallery,
                logitScale,
                OptionalDouble.of(value),
                newImpostors,
                Provenance.of(parameters, provenance.classCounts(), provenance.dataTerms()));
    }

    Examination toExamination(ClassScores classScores) {
        Ranking ranking = Ranking.ofLogits(
                gallery.labels(),
                Arrays.stream(classScores.scores())
                        .map(score -> logitScale * score)
                        .toArray());
        boolean accepted = !classScores.isEmpty() && classScores.computeSci() > sciThreshold.orElseThrow();
        return new Examination(
                accepted ? ranking : ranking.asUnknown(),
                gallery.mapByLabel(classScores.contributions()),
                classScores.computeSci());
    }

    private void write(Section.Writer out) {
        out.part("gallery", gallery)
                .number("gain", logitScale)
                .number("threshold", sciThreshold.orElseThrow())
                .part("provenance", provenance);
        if (!impostors.isEmpty()) {
            ShortBuffer values = ShortBuffer.allocate(
                    Math.multiplyExact(impostors.size(), gallery.space().length()));
            impostors.forEach(values::put);
            out.shorts("impostors", values.array());
        }
    }

    private static GalleryState read(Section in) {
        Gallery gallery = in.part("gallery", Gallery.class);
        short[] values = in.has("impostors") ? in.shorts("impostors") : new short[0];
        int length = gallery.space().length();
        Preconditions.checkArgument(
                values.length % length == 0,
                "impostors.length is %d; expected a multiple of %d",
                values.length,
                length);
        return new GalleryState(
                gallery,
                in.number("gain"),
                OptionalDouble.of(in.number("threshold")),
                IntStream.range(0, values.length / length)
                        .mapToObj(i -> Arrays.copyOfRange(values, i * length, (i + 1) * length))
                        .toList(),
                in.part("provenance", Provenance.class));
    }
}
