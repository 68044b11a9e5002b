package dev.mien.applications.geo.extract;

import dev.mien.applications.dataset.Skipped;
import dev.mien.applications.geo.faces.Appearance;
import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.faces.Intake;
import dev.mien.applications.geo.faces.Omission;
import dev.mien.applications.geo.photos.GeoPhotos;
import dev.mien.applications.internal.dataset.IdentityModel;
import dev.mien.applications.internal.geo.GeoDuplicateFilter;
import dev.mien.applications.internal.geo.GeoPersonFilter;
import dev.mien.applications.internal.geo.GeoPersonFilter.Candidate;
import dev.mien.applications.internal.geo.GeoPhotoResult;
import dev.mien.applications.internal.geo.RawDescriptors;
import dev.mien.applications.internal.geo.TagHistograms;
import dev.mien.applications.names.AverageFaces;
import dev.mien.core.batch.Batch;
import dev.mien.core.image.Image;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects the per-photo results in order, removes repeated people and images, and reduces each face to its PCA
 * coefficients. Not thread-safe.
 */
final class GeoFaceCollector {
    private record PendingFace(long photoId, GeoPhotoResult.AcceptedFace extracted) {
        Candidate toCandidate() {
            return new Candidate(extracted.place(), extracted.person().isPresent(), extracted.embedding());
        }
    }

    private record ProjectedFace(GeoFace face, Image thumbnail, Candidate candidate, Set<String> tags) {}

    private final GeoPhotos photos;
    private final int basisFaceCount;
    private final Batch batch;
    private final Map<Omission, Long> omissions = new EnumMap<>(Omission.class);
    private final List<Skipped> skipped = new ArrayList<>();
    private final Set<String> personIds = new HashSet<>();
    private final TagHistograms tags = new TagHistograms();
    private final List<PendingFace> pending = new ArrayList<>();
    private final List<ProjectedFace> projected = new ArrayList<>();
    private @Nullable DescriptorBases bases;
    private long photoCount;

    GeoFaceCollector(GeoPhotos photos, int basisFaceCount, Batch batch) {
        this.photos = photos;
        this.basisFaceCount = basisFaceCount;
        this.batch = batch;
        recordOmission(Omission.INVALID_ROW, photos.skipped().size());
    }

    void add(GeoPhotoResult result) {
        photoCount++;
        result.omissions().forEach(omission -> recordOmission(omission, 1));
        result.skipped().ifPresent(skipped::add);
        result.addTo(tags);
        for (GeoPhotoResult.AcceptedFace extracted : result.faces()) {
            if (extracted.person().map(personIds::add).orElse(true)) {
                pending.add(new PendingFace(photoCount, extracted));
            } else {
                recordOmission(Omission.DUPLICATE, 1);
            }
        }
        if (bases == null && pending.size() >= basisFaceCount) {
            dropPendingDuplicates();
            // Requiring the full count after deduplication would repeat the search after every photo.
            if (2 * pending.size() >= basisFaceCount) {
                projectPending();
            }
        } else if (bases != null && pending.size() >= DescriptorBases.BLOCK_SIZE) {
            projectPending();
        }
    }

    GeoFaces finish(List<String> attributes) {
        boolean isDeduplicated = bases == null;
        if (isDeduplicated) {
            dropPendingDuplicates();
            createIntake().requireMinFaceCount(pending.size());
        }
        Eigenfaces eigenfaces = projectPending().eigenfaces();
        List<ProjectedFace> unique = GeoDuplicateFilter.removeDuplicates(
                projected, entry -> entry.face.place().latitude(), ProjectedFace::thumbnail, batch);
        if (!isDeduplicated) {
            unique = GeoPersonFilter.removeRepeatedPeople(
                    unique, ProjectedFace::candidate, IdentityModel.findInstalled(), batch);
        }
        recordOmission(Omission.DUPLICATE, projected.size() - unique.size());
        Map<String, Long> personCounts = unique.stream()
                .flatMap(entry -> TagHistograms.streamTags(entry.tags))
                .collect(Collectors.groupingBy(tag -> tag, Collectors.counting()));
        return new GeoFaces(
                eigenfaces,
                unique.stream().map(ProjectedFace::face).toList(),
                attributes,
                photos.regions(),
                createIntake(),
                tags.computeStatistics(personCounts, AverageFaces.MIN_PEOPLE));
    }

    private void dropPendingDuplicates() {
        List<PendingFace> unique = GeoPersonFilter.removeRepeatedPeople(
                GeoDuplicateFilter.removeDuplicatesExhaustively(pending, entry -> entry.extracted.thumbnail()),
                PendingFace::toCandidate,
                IdentityModel.findInstalled(),
                batch);
        recordOmission(Omission.DUPLICATE, pending.size() - unique.size());
        pending.clear();
        pending.addAll(unique);
    }

    private DescriptorBases projectPending() {
        List<RawDescriptors> descriptors =
                pending.stream().map(entry -> entry.extracted.descriptors()).toList();
        DescriptorBases fitted = bases != null ? bases : new DescriptorBases(descriptors, batch);
        for (int start = 0; start < descriptors.size(); start += DescriptorBases.BLOCK_SIZE) {
            List<Appearance> block = fitted.projectAll(
                    descriptors.subList(start, Math.min(descriptors.size(), start + DescriptorBases.BLOCK_SIZE)));
            for (int i = 0; i < block.size(); i++) {
                PendingFace entry = pending.get(start + i);
                projected.add(new ProjectedFace(
                        new GeoFace(entry.extracted.place(), entry.photoId, block.get(i), entry.extracted.columns()),
                        entry.extracted.thumbnail(),
                        entry.toCandidate(),
                        entry.extracted.tags()));
            }
        }
        pending.clear();
        bases = fitted;
        return fitted;
    }

    private void recordOmission(Omission reason, long count) {
        if (count > 0) {
            omissions.merge(reason, count, Long::sum);
        }
    }

    private Intake createIntake() {
        return new Intake(
                photoCount + photos.skipped().size(),
                omissions,
                Stream.concat(photos.skipped().stream(), skipped.stream().sorted(Comparator.comparing(Skipped::file)))
                        .toList());
    }
}
