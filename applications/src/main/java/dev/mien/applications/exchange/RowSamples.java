package dev.mien.applications.exchange;

import dev.mien.applications.internal.dataset.FeatureDuplicateDetector;
import dev.mien.applications.internal.dataset.IdentityModel;
import dev.mien.applications.internal.dataset.LabelKind;
import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.applications.internal.dataset.MissingValues;
import dev.mien.applications.internal.dataset.PersonGrouper;
import dev.mien.applications.internal.dataset.PersonIds;
import dev.mien.classifiers.Sample;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Applies the label and person rules of a photo dataset to imported feature vectors. */
final class RowSamples {
    private RowSamples() {}

    /** Omits the samples whose label is missing, normalizes the other labels, and assigns the person ids. */
    static List<Sample> normalizeSamples(List<Sample> rawSamples) {
        List<Sample> samples = rawSamples.stream()
                .filter(sample -> !MissingValues.isMissing(sample.label()))
                .toList();
        UnaryOperator<String> labelNormalizer =
                LabelNormalizer.createCanonicalizer(samples.stream().map(Sample::label));
        UnaryOperator<String> personNormalizer =
                LabelNormalizer.createCanonicalizer(samples.stream().map(Sample::person));
        List<String> imageIds = FeatureDuplicateDetector.computeImageIds(samples.stream()
                .map(Sample::features)
                .map(FeatureDuplicateDetector::computeDescriptor)
                .toList());
        List<PersonGrouper.Entry> entries = IntStream.range(0, samples.size())
                .mapToObj(i -> new PersonGrouper.Entry(
                        labelNormalizer.apply(samples.get(i).label()),
                        PersonIds.parse(samples.get(i).person()).map(personNormalizer),
                        imageIds.get(i),
                        IdentityModel.findEmbedding(samples.get(i).features())))
                .toList();
        List<String> people = PersonGrouper.assignPeople(entries, LabelKind.UNSPECIFIED);
        return IntStream.range(0, samples.size())
                .mapToObj(i ->
                        new Sample(samples.get(i).features(), entries.get(i).label(), people.get(i)))
                .toList();
    }
}
