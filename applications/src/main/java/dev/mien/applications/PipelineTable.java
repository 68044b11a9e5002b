package dev.mien.applications;

import dev.mien.applications.internal.FaceResolver;
import dev.mien.core.FeatureSpace;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Section;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.extract.FeatureExtractor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The pipelines of a stored {@link FaceAnalyzer}: one aligner and extractor for each feature space, and each detector
 * that the analyzer runs. A feature space and a detector index identify a pipeline. Index 0 is the analyzer's detector.
 */
final class PipelineTable {
    private record PipelineKey(FeatureSpace space, int detectorIndex) {}

    private final List<FaceDetector> detectors = new ArrayList<>();
    private final Map<FeatureSpace, FacePipeline> pipelineBySpace = new LinkedHashMap<>();
    private final Map<PipelineKey, FacePipeline> pipelineByKey = new HashMap<>();

    PipelineTable(FaceDetector analyzerDetector) {
        detectors.add(analyzerDetector);
    }

    /** Adds the components of a pipeline that the table lacks, and returns its detector index. */
    int addPipeline(FacePipeline pipeline) {
        pipelineBySpace.putIfAbsent(pipeline.space(), pipeline);
        if (isDetectorReplaceable(pipeline)) {
            return 0;
        }
        if (!detectors.contains(pipeline.detector())) {
            detectors.add(pipeline.detector());
        }
        return detectors.indexOf(pipeline.detector());
    }

    /** Returns whether the pipeline uses nothing of its detector that the analyzer's detector lacks. */
    private boolean isDetectorReplaceable(FacePipeline pipeline) {
        FaceDetector analyzerDetector = detectors.get(0);
        boolean lacksLocator = pipeline.aligner().input() == FaceAligner.Input.LANDMARKS
                && analyzerDetector.locator().isEmpty();
        return new FaceResolver(analyzerDetector).isCompatible(pipeline) && !lacksLocator;
    }

    /** Returns the same instance for equal arguments. */
    FacePipeline getPipeline(FeatureSpace space, int detectorIndex) {
        FacePipeline pipeline = pipelineBySpace.get(space);
        if (pipeline == null) {
            throw new IllegalArgumentException(
                    "The analyzer has no pipeline for feature space " + space + "; it has " + pipelineBySpace.keySet());
        }
        FaceDetector detector =
                detectors.get(Preconditions.checkInRange("detectorIndex", detectorIndex, 0, detectors.size() - 1));
        return pipelineByKey.computeIfAbsent(
                new PipelineKey(space, detectorIndex),
                unused -> pipeline.toBuilder().detector(detector).build());
    }

    void write(Section.Writer out) {
        if (detectors.size() > 1) {
            out.parts("otherDetectors", detectors.subList(1, detectors.size()));
        }
        out.parts(
                        "aligners",
                        pipelineBySpace.values().stream()
                                .map(FacePipeline::aligner)
                                .toList())
                .parts(
                        "extractors",
                        pipelineBySpace.values().stream()
                                .map(FacePipeline::extractor)
                                .toList());
    }

    /** Reads the table, which is absent from a file in which every model contains its pipeline. */
    static PipelineTable read(Section in, FaceDetector detector) {
        PipelineTable table = new PipelineTable(detector);
        if (in.has("otherDetectors")) {
            table.detectors.addAll(in.parts("otherDetectors", FaceDetector.class));
        }
        if (!in.has("aligners")) {
            return table;
        }
        List<FaceAligner> aligners = in.parts("aligners", FaceAligner.class);
        List<FeatureExtractor> extractors = in.parts("extractors", FeatureExtractor.class);
        Preconditions.checkArgument(
                aligners.size() == extractors.size(),
                "The analyzer has %d extractors; expected one for each of %d aligners",
                extractors.size(),
                aligners.size());
        for (int i = 0; i < aligners.size(); i++) {
            table.addPipeline(FacePipeline.builder()
                    .detector(detector)
                    .aligner(aligners.get(i))
                    .extractor(extractors.get(i))
                    .build());
        }
        return table;
    }
}
