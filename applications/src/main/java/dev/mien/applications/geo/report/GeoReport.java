package dev.mien.applications.geo.report;

import dev.mien.applications.geo.GeoAnalysis;
import dev.mien.applications.geo.appearance.DirectionField;
import dev.mien.applications.geo.appearance.EigenfaceMap;
import dev.mien.applications.geo.appearance.FaceClusters;
import dev.mien.applications.geo.appearance.GlobalCca;
import dev.mien.applications.geo.appearance.LocalAverages;
import dev.mien.applications.geo.attributes.AttributeMaps;
import dev.mien.applications.geo.attributes.RegionShares;
import dev.mien.applications.geo.attributes.RegionTable;
import dev.mien.applications.geo.classify.Affinities;
import dev.mien.applications.geo.classify.Learner;
import dev.mien.applications.geo.classify.RegionStudy;
import dev.mien.applications.geo.faces.Descriptor;
import dev.mien.applications.geo.survey.Coverage;
import dev.mien.applications.geo.survey.Division;
import dev.mien.applications.geo.tags.TagStatistics;
import dev.mien.applications.geo.zones.Zone;
import dev.mien.applications.internal.geo.GeoOptions;
import dev.mien.core.internal.Preconditions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A geo-facial analysis as a self-contained HTML page, with the same values as CSV and GeoJSON. No output contains the
 * face, coordinates or file name of an individual photo. Files are written atomically: on failure, an existing file is
 * unchanged.
 */
public final class GeoReport {
    private static final int MAX_COMPARISON_REGION_COUNT = 8;

    private final ReportContext context;

    private GeoReport(ReportContext context) {
        this.context = context;
    }

    /**
     * Runs every analysis and renders the report. As in the paper, all nine learner-descriptor combinations are
     * compared on a coarse division, the first with at most 8 regions. The other divisions use LDA on LBP.
     *
     * @param analysis the analysis to run
     * @return the complete report
     */
    public static GeoReport of(GeoAnalysis analysis) {
        Builder report = builderWithMaps(analysis);
        List<Descriptor> descriptors = analysis.faces().descriptors();
        Descriptor defaultDescriptor = descriptors.get(descriptors.size() - 1);
        boolean compared = false;
        boolean classified = false;
        for (Division division : analysis.divisions()) {
            RegionStudy study = analysis.classifiers(division);
            if (study.regions().size() > 1) {
                List<Affinities> results = new ArrayList<>(List.of(study.measure(Learner.LDA, defaultDescriptor)));
                if (!compared && study.regions().size() <= MAX_COMPARISON_REGION_COUNT) {
                    compared = true;
                    for (Learner learner : Learner.values()) {
                        descriptors.stream()
                                .filter(descriptor -> learner != Learner.LDA || descriptor != defaultDescriptor)
                                .forEach(descriptor -> results.add(study.measure(learner, descriptor)));
                    }
                }
                report.classifiers(division, results);
                classified = true;
            }
        }
        if (!classified) {
            report.addSection(context -> context.omitSection(
                    "Classification by region",
                    "Two regions with " + 2 * context.coverage.minFaceCount() + " faces each, from distinct photos."));
        }
        return report.tags(analysis.tags()).build();
    }

    /**
     * Runs every analysis that yields a map. An attribute is also suppressed in an area if subtracting the published
     * cells or regions within it would isolate a group below the minimum face count.
     *
     * @param analysis the analysis to run
     * @return a builder with those sections, to which classifiers and tags can be added
     */
    public static Builder builderWithMaps(GeoAnalysis analysis) {
        List<RegionTable> tables =
                analysis.divisions().stream().map(analysis::by).toList();
        Map<Division, Map<String, Integer>> counts = new LinkedHashMap<>();
        tables.forEach(table -> counts.put(table.division(), table.counts()));
        Builder report = builder(analysis.coverage()).regions(counts).localAverages(analysis.localAverages());
        Optional<GeoAnalysis> city = analysis.findDensestCity();
        List<AuditedAttribute> attributes = AuditedAttribute.computeAll(analysis, tables, city);
        attributes.forEach(attribute -> report.attribute(attribute.maps(), attribute.regionShares()));
        city.ifPresent(detail -> report.city(
                detail.coverage(),
                attributes.stream()
                        .flatMap(attribute -> attribute.cityMaps().stream())
                        .toList()));
        return report.eigenfaces(analysis.eigenfaces(GeoOptions.REPORT_EIGENFACE_COUNT))
                .globalCca(analysis.globalCca())
                .directions(analysis.directions())
                .clusters(analysis.clusters())
                .zones(analysis.zones());
    }

    /**
     * Creates a builder for a report of selected results, which may have been computed on a cluster.
     *
     * @param coverage the mapped cells, which determine the overview and the basemap
     * @return a builder with only the overview section
     * @throws IllegalArgumentException if {@code coverage} has no mapped cell
     */
    public static Builder builder(Coverage coverage) {
        Preconditions.checkArgument(
                coverage.mappedFaceCount() > 0,
                "coverage has no mapped cell; expected at least one with %d faces",
                coverage.minFaceCount());
        return new Builder(coverage);
    }

    /**
     * Writes the HTML page, which references no external resource and contains no script.
     *
     * @param file the output file, which is replaced if it exists
     * @throws IOException if writing fails
     */
    public void writeHtml(Path file) throws IOException {
        context.html.write(file);
    }

    /**
     * Writes a CSV file with one row per value of each cell, region, tag and test.
     *
     * @param file the output file, which is replaced if it exists
     * @throws IOException if writing fails
     */
    public void writeCsv(Path file) throws IOException {
        context.exports.writeCsv(file);
    }

    /**
     * Writes a GeoJSON file with one feature per cell, region, tag and test. Features without an outline have a null
     * geometry.
     *
     * @param file the output file, which is replaced if it exists
     * @throws IOException if writing fails
     */
    public void writeGeoJson(Path file) throws IOException {
        context.exports.writeGeoJson(file);
    }

    @Override
    public String toString() {
        return "GeoReport[mappedFaces=" + context.coverage.mappedFaceCount() + ", cells="
                + context.coverage.counts().values().size() + "]";
    }

    /**
     * Collects the sections of a report, which follow the overview in call order. A section with too little data is
     * omitted, and listed with its requirement at the end. Not thread-safe.
     */
    public static final class Builder {
        private final Coverage coverage;
        private final List<Consumer<ReportContext>> sections = new ArrayList<>(List.of(OverviewSection::write));

        private Builder(Coverage coverage) {
            this.coverage = coverage;
        }

        /**
         * Adds the face counts by region.
         *
         * @param counts the face count by region name, for each division
         * @return this builder
         */
        public Builder regions(Map<Division, Map<String, Integer>> counts) {
            return addSection(context -> OverviewSection.writeRegions(context, counts));
        }

        /**
         * Adds the map of local average faces.
         *
         * @param averages the mean faces by cell
         * @return this builder
         */
        public Builder localAverages(LocalAverages averages) {
            return addSection(context -> AppearanceSections.writeLocalAverages(context, averages));
        }

        /**
         * Adds the statistics of one attribute.
         *
         * @param maps the attribute by cell
         * @param shares the same attribute by region, for any number of divisions
         * @return this builder
         */
        public Builder attribute(AttributeMaps maps, List<RegionShares> shares) {
            return addSection(context -> AttributeSections.writeAttribute(context, maps, shares));
        }

        /**
         * Adds detail maps of a small area, on a separate basemap.
         *
         * @param area the coverage of the area
         * @param attributes the attributes by cell of that area
         * @return this builder
         */
        public Builder city(Coverage area, List<AttributeMaps> attributes) {
            return addSection(context -> AttributeSections.writeCity(context, area, attributes));
        }

        /**
         * Adds eigenfaces with their maps.
         *
         * @param eigenfaces the eigenfaces, in display order
         * @return this builder
         */
        public Builder eigenfaces(List<EigenfaceMap> eigenfaces) {
            return addSection(context -> AppearanceSections.writeEigenfaces(context, eigenfaces));
        }

        /**
         * Adds the appearance components that correlate most with location.
         *
         * @param cca the result of the global CCA
         * @return this builder
         */
        public Builder globalCca(GlobalCca cca) {
            return addSection(context -> AppearanceSections.writeGlobalCca(context, cca));
        }

        /**
         * Adds the direction field.
         *
         * @param field the result of the local CCAs
         * @return this builder
         */
        public Builder directions(DirectionField field) {
            return addSection(context -> AppearanceSections.writeDirections(context, field));
        }

        /**
         * Adds the clusters and super-clusters.
         *
         * @param clusters the clustering result
         * @return this builder
         */
        public Builder clusters(FaceClusters clusters) {
            return addSection(context -> AppearanceSections.writeClusters(context, clusters));
        }

        /**
         * Adds the map of zones.
         *
         * @param zones the result of normalized cuts
         * @return this builder
         */
        public Builder zones(List<Zone> zones) {
            return addSection(context -> AppearanceSections.writeZones(context, zones));
        }

        /**
         * Adds the region classifiers of one division.
         *
         * @param division the division that was measured
         * @param results the results to compare; the first is also shown in detail
         * @return this builder
         * @throws IllegalArgumentException if {@code results} is empty
         */
        public Builder classifiers(Division division, List<Affinities> results) {
            Preconditions.checkArgument(
                    !results.isEmpty(), "results is empty; expected at least one classifier result");
            return addSection(context -> ClassifierSection.write(context, division, results));
        }

        /**
         * Adds the tag statistics.
         *
         * @param tags the statistics by tag; if empty, no section is added
         * @return this builder
         */
        public Builder tags(List<TagStatistics> tags) {
            return tags.isEmpty() ? this : addSection(context -> TagSection.write(context, tags));
        }

        private Builder addSection(Consumer<ReportContext> section) {
            sections.add(section);
            return this;
        }

        /** {@return the rendered report} */
        public GeoReport build() {
            ReportContext context = new ReportContext("Geo-facial analysis", coverage);
            sections.forEach(section -> section.accept(context));
            context.writeOmittedSections();
            context.html.addElement(
                    "footer",
                    "Generated by Mien, following Islam et al., Large-scale geo-facial image analysis (2015)."
                            + " Outlines are from Natural Earth, and imply no position on disputed borders.");
            return new GeoReport(context);
        }
    }
}
