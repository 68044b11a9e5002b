package dev.mien.applications.geo.appearance;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.geo.survey.AverageFace;
import dev.mien.applications.geo.survey.CellMap;
import java.util.List;

/**
 * Faces clustered by their nearest atom of a learned dictionary, and the clusters grouped by spatial density.
 *
 * @param clusters the clusters that have the minimum face count, by descending size
 * @param superClusters two or three non-empty groups of clusters, by descending face count; none if there are too few
 *     clusters or cells
 * @param chance the permutation test of whether the cluster proportions differ between cells
 */
public record FaceClusters(List<Cluster> clusters, List<SuperCluster> superClusters, Chance chance) {
    /**
     * The faces assigned to one atom.
     *
     * @param face their mean
     * @param excessDensity their density minus the density of all faces, where each density sums to 1 over the cells
     */
    public record Cluster(AverageFace face, CellMap excessDensity) {}

    /**
     * One factor of the non-negative matrix factorization (NMF) of the cluster densities.
     *
     * @param density the factor, which sums to 1 over the cells
     * @param members the clusters in which this factor is dominant, by descending weight
     */
    public record SuperCluster(CellMap density, List<Cluster> members) {}

    @Override
    public String toString() {
        return "FaceClusters[clusters=" + clusters.size() + ", superClusters=" + superClusters.size() + ", p="
                + chance.p() + "]";
    }
}
