package dev.mien.applications.geo;

import dev.mien.applications.geo.appearance.DirectionField;
import dev.mien.applications.geo.appearance.EigenfaceMap;
import dev.mien.applications.geo.appearance.FaceClusters;
import dev.mien.applications.geo.appearance.GlobalCca;
import dev.mien.applications.geo.appearance.LocalAverages;
import dev.mien.applications.geo.attributes.AttributeMaps;
import dev.mien.applications.geo.attributes.RegionTable;
import dev.mien.applications.geo.classify.RegionStudy;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.regions.Atlas;
import dev.mien.applications.geo.regions.Regions;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.Coverage;
import dev.mien.applications.geo.survey.Division;
import dev.mien.applications.geo.survey.Scale;
import dev.mien.applications.geo.tags.TagStatistics;
import dev.mien.applications.geo.zones.Zone;
import dev.mien.applications.internal.geo.CellMaps;
import dev.mien.applications.internal.geo.FaceClusterer;
import dev.mien.applications.internal.geo.GeoAnalysisContext;
import dev.mien.applications.internal.geo.GeoOptions;
import dev.mien.applications.internal.geo.GlobalCcaEstimator;
import dev.mien.applications.internal.geo.LocalCcaEstimator;
import dev.mien.applications.internal.geo.ZonePartitioner;
import dev.mien.applications.internal.geo.math.LazyLists;
import dev.mien.core.batch.Batch;
import dev.mien.features.photo.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Geo-facial analyses of a collection of geotagged faces. The results describe the collected photos, not the population
 * of a location. Instances are immutable, results are not cached, and a seed gives the same results for any thread
 * count.
 *
 * <pre>{@code
 * GeoFaces faces = GeoExtractor.builder(detector).build().extract(GeoPhotos.csv(table));
 * GeoAnalysis analysis = GeoAnalysis.of(faces);
 * CellMap beards = analysis.attribute("beard").contrast("yes", "no");
 * GeoReport.of(analysis).writeHtml(page);
 * }</pre>
 *
 * <p>Small groups are suppressed for privacy. A face in a cell with fewer than {@link Builder#minFaces} faces is
 * excluded from all maps and averages, and a face in such a region from that division's statistics. The same minimum
 * applies to each value of an attribute in each cell or region. Each face is taken to be a distinct person, which
 * {@link dev.mien.applications.geo.extract.GeoExtractor} provides for.
 */
public final class GeoAnalysis {
    /** About 40 km, which covers a large city. */
    private static final double CITY_RADIUS_DEGREES = 0.35;

    private static final int MIN_CITY_CELL_COUNT = 8;

    private final GeoAnalysisContext context;
    private final List<Regions> regions;

    private GeoAnalysis(GeoAnalysisContext context, List<Regions> regions) {
        context.coverage().requireMappedFaces();
        this.context = context;
        this.regions = regions;
    }

    /**
     * Creates an analysis with the default options.
     *
     * @param faces the faces to analyze
     * @return the analysis
     * @throws IllegalArgumentException if no cell has at least 20 faces
     */
    public static GeoAnalysis of(GeoFaces faces) {
        return builder().build(faces);
    }

    /** {@return a builder that defaults to a fitted scale, a minimum of 20 faces per cell, and all cores} */
    public static Builder builder() {
        return new Builder();
    }

    /** {@return the analyzed faces, including those in suppressed cells} */
    public GeoFaces faces() {
        return context.collection();
    }

    /** {@return the scale and the face count of each mapped cell} */
    public Coverage coverage() {
        return context.coverage();
    }

    /**
     * Returns the analysis of the same faces at another scale.
     *
     * @param scale the new scale
     * @return a new analysis
     * @throws IllegalArgumentException if no cell of that size has the minimum face count
     */
    public GeoAnalysis at(Scale scale) {
        return new GeoAnalysis(context.withFaces(faces(), scale), regions);
    }

    /**
     * Returns the analysis of the faces near a location, at a scale fitted to them.
     *
     * @param center the center of the area
     * @param radiusDegrees the great-circle radius, in degrees
     * @return a new analysis
     * @throws IllegalArgumentException if the area has no cell with the minimum face count
     */
    public GeoAnalysis around(Place center, double radiusDegrees) {
        return new GeoAnalysis(createLocalContext(faces().around(center, radiusDegrees)), regions);
    }

    /**
     * Finds the city-sized area with the most faces.
     *
     * @return the analysis of that area at a fitted scale; empty if the current cells are already smaller than 0.35
     *     degrees, or the area has fewer than 8 mapped cells
     */
    public Optional<GeoAnalysis> findDensestCity() {
        if (context.scale().cell() < CITY_RADIUS_DEGREES) {
            return Optional.empty();
        }
        Map<Cell, Long> counts = context.mappedFaces().stream()
                .collect(Collectors.groupingBy(
                        face -> Cell.of(face.place(), CITY_RADIUS_DEGREES / 2), TreeMap::new, Collectors.counting()));
        Place center = Collections.max(counts.entrySet(), Map.Entry.comparingByValue())
                .getKey()
                .centre();
        return Optional.of(createLocalContext(
                        faces().withFaces(context.mappedFaces()).around(center, CITY_RADIUS_DEGREES)))
                .filter(city -> city.cells().size() >= MIN_CITY_CELL_COUNT)
                .map(city -> new GeoAnalysis(city, regions));
    }

    private GeoAnalysisContext createLocalContext(GeoFaces nearbyFaces) {
        return context.withFaces(nearbyFaces, Scale.fit(listLocations(nearbyFaces), context.minFaceCount()));
    }

    private static List<Place> listLocations(GeoFaces faces) {
        return LazyLists.transform(faces.faces(), GeoFace::place);
    }

    /**
     * Maps the coefficients of the leading eigenfaces.
     *
     * @param maxCount the maximum number of eigenfaces, at least 0
     * @return one map per eigenface, by descending variance
     */
    public List<EigenfaceMap> eigenfaces(int maxCount) {
        return context.batch()
                .map(
                        "Mapping eigenfaces",
                        IntStream.range(0, faces().eigenfaces().count())
                                .limit(maxCount)
                                .boxed()
                                .toList(),
                        index -> CellMaps.mapEigenface(context, index));
    }

    /** {@return the Gaussian-weighted mean face at each cell center} */
    public LocalAverages localAverages() {
        return CellMaps.computeLocalAverages(context);
    }

    /** {@return the dictionary clusters, their spatial densities, and their NMF super-clusters} */
    public FaceClusters clusters() {
        return FaceClusterer.clusterFaces(context);
    }

    /**
     * Aggregates an attribute by cell.
     *
     * @param name one of {@link GeoFaces#attributes()}, or its column header
     * @return the maps of the attribute
     * @throws IllegalArgumentException if the faces have no such attribute
     */
    public AttributeMaps attribute(String name) {
        return CellMaps.mapAttribute(context, faces().attribute(name));
    }

    /** {@return continent, sub-region and country, then the faces' region columns, then the custom regions} */
    public List<Division> divisions() {
        return Stream.of(
                        Stream.of(Atlas.continents(), Atlas.subRegions(), Atlas.countries())
                                .filter(bundledRegions -> !faces().regions().contains(bundledRegions.name()))
                                .map(Division::of),
                        faces().regions().stream().map(Division::column),
                        regions.stream().map(Division::of))
                .flatMap(divisions -> divisions)
                .toList();
    }

    /**
     * Groups the faces by region.
     *
     * @param division the assignment of faces to regions
     * @return the face counts and attribute statistics by region
     */
    public RegionTable by(Division division) {
        return new RegionTable(faces(), division, context.minFaceCount(), context.seed(), context.batch());
    }

    /**
     * Partitions the map by normalized cuts, into one zone per 6 cells, but at least 2 and at most the paper's 15.
     *
     * @return the non-empty zones, by descending face count
     */
    public List<Zone> zones() {
        return ZonePartitioner.partitionCells(context);
    }

    /**
     * Partitions the map by normalized cuts.
     *
     * @param maxCount the number of partitions, from 1 to 100
     * @return the non-empty zones, by descending face count
     * @throws IllegalArgumentException if {@code maxCount} is out of range
     */
    public List<Zone> zones(int maxCount) {
        return ZonePartitioner.partitionCells(context, maxCount);
    }

    /** {@return the appearance components that correlate most with location, by canonical correlation analysis} */
    public GlobalCca globalCca() {
        return GlobalCcaEstimator.estimateComponents(context);
    }

    /** {@return the azimuth along which appearance changes most around each cell, by local CCA} */
    public DirectionField directions() {
        return LocalCcaEstimator.estimateField(context);
    }

    /**
     * Splits the faces into training and test sets for one-versus-rest region classifiers.
     *
     * @param division the assignment of faces to regions
     * @return the study, which trains nothing until it is measured
     */
    public RegionStudy classifiers(Division division) {
        return new RegionStudy(faces(), division, context.minFaceCount(), context.seed(), context.batch());
    }

    /** {@return the statistics of the tags whose photo and person counts both reach the minimum face count} */
    public List<TagStatistics> tags() {
        return faces().tags().stream()
                .filter(tag -> Math.min(tag.photos(), tag.personCount()) >= context.minFaceCount())
                .toList();
    }

    @Override
    public String toString() {
        return "GeoAnalysis[faces=" + faces().faces().size() + ", cells="
                + context.cells().size() + ", cellDegrees=" + context.scale().cell() + "]";
    }

    /** Configures a {@link GeoAnalysis}. Not thread-safe. */
    public static final class Builder {
        private final List<Regions> regions = new ArrayList<>();
        private GeoOptions options = GeoOptions.DEFAULTS;
        private Batch batch = Batch.onAllCores();

        private Builder() {}

        /**
         * Sets the spatial scale. By default, it is {@linkplain Scale#fit fitted} to the face locations.
         *
         * @param scale the cell size and smoothing distances
         * @return this builder
         */
        public Builder scale(Scale scale) {
            options = options.withScale(scale);
            return this;
        }

        /**
         * Sets the minimum face count below which a cell, region, cluster, tag or attribute value is suppressed.
         *
         * @param count at least 20, which is the default
         * @return this builder
         * @throws IllegalArgumentException if {@code count} is below 20
         */
        public Builder minFaces(int count) {
            options = options.withMinFaceCount(count);
            return this;
        }

        /**
         * Adds custom regions to the {@link GeoAnalysis#divisions()}. May be called repeatedly.
         *
         * @param outlines the named outlines
         * @return this builder
         */
        public Builder regions(Regions outlines) {
            regions.add(Objects.requireNonNull(outlines, "outlines"));
            return this;
        }

        /**
         * Sets the seed of sampling, permutation tests and solver initialization.
         *
         * @param seed 0 by default
         * @return this builder
         */
        public Builder seed(long seed) {
            options = options.withSeed(seed);
            return this;
        }

        /**
         * Sets the executor and the progress listener.
         *
         * @param batch all cores by default
         * @return this builder
         */
        public Builder batch(Batch batch) {
            this.batch = Objects.requireNonNull(batch, "batch");
            return this;
        }

        /**
         * Bins the faces into cells.
         *
         * @param faces the faces to analyze
         * @return the analysis
         * @throws IllegalArgumentException if no cell has the minimum face count
         */
        public GeoAnalysis build(GeoFaces faces) {
            Scale scale = options.resolveScale(() -> listLocations(faces));
            return new GeoAnalysis(new GeoAnalysisContext(faces, scale, options, batch), List.copyOf(regions));
        }
    }
}
