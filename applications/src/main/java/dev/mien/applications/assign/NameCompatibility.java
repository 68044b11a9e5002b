package dev.mien.applications.assign;

import dev.mien.applications.FaceReport;
import dev.mien.applications.names.NameOdds;
import java.util.List;

/** Scores any first name against an analyzed face by its apparent age, gender and appearance. Immutable. */
public final class NameCompatibility implements Compatibility<FaceReport> {
    private final NameOdds nameOdds;

    private NameCompatibility(NameOdds nameOdds) {
        this.nameOdds = nameOdds;
    }

    /**
     * Creates a compatibility for the reports of an analyzer that has age and gender models.
     *
     * @param nameOdds the birth statistics and their weights
     * @return the compatibility
     */
    public static NameCompatibility of(NameOdds nameOdds) {
        return new NameCompatibility(nameOdds);
    }

    @Override
    public boolean isKnownName(String name) {
        return nameOdds.statistics().find(name).isPresent();
    }

    @Override
    public double[][] scores(List<FaceReport> faces, List<String> names) {
        return faces.stream()
                .map(face -> nameOdds.computeLogOdds(face.nameEvidence(), names))
                .toArray(double[][]::new);
    }
}
