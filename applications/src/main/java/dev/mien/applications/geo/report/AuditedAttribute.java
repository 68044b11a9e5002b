package dev.mien.applications.geo.report;

import dev.mien.applications.geo.GeoAnalysis;
import dev.mien.applications.geo.attributes.AttributeMaps;
import dev.mien.applications.geo.attributes.GeoAttribute;
import dev.mien.applications.geo.attributes.RegionShares;
import dev.mien.applications.geo.attributes.RegionTable;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.report.DifferencingAudit.Area;
import dev.mien.applications.geo.survey.Scale;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The statistics of one attribute that a report may publish together, after a {@link DifferencingAudit}.
 *
 * @param cityMaps the attribute by cell of the detail map, if the report has one
 */
record AuditedAttribute(AttributeMaps maps, List<RegionShares> regionShares, Optional<AttributeMaps> cityMaps) {
    private enum Grid {
        MAIN,
        CITY
    }

    /** Aggregates and audits every attribute of {@code analysis}, in order. */
    static List<AuditedAttribute> computeAll(
            GeoAnalysis analysis, List<RegionTable> tables, Optional<GeoAnalysis> city) {
        List<String> names = analysis.faces().attributes();
        Map<List<Area>, List<GeoFace>> facesByAreas = names.isEmpty() ? Map.of() : groupByAreas(analysis, tables, city);
        int minCount = analysis.coverage().minFaceCount();
        List<AuditedAttribute> results = new ArrayList<>();
        for (String name : names) {
            GeoAttribute attribute =
                    GeoAttribute.of(name, GeoFace.values(analysis.faces().faces(), name), minCount);
            Set<Area> unsafe = new DifferencingAudit(facesByAreas, attribute, minCount).findUnsafeAreas(Grid.MAIN);
            results.add(new AuditedAttribute(
                    analysis.attribute(name).withoutCells(cell -> unsafe.contains(new Area(Grid.MAIN, cell))),
                    tables.stream()
                            .map(table -> table.shares(name)
                                    .withoutRegions(region -> unsafe.contains(new Area(table.division(), region))))
                            .toList(),
                    city.map(detail ->
                            detail.attribute(name).withoutCells(cell -> unsafe.contains(new Area(Grid.CITY, cell))))));
        }
        return results;
    }

    private static Map<List<Area>, List<GeoFace>> groupByAreas(
            GeoAnalysis analysis, List<RegionTable> tables, Optional<GeoAnalysis> city) {
        Scale scale = analysis.coverage().scale();
        Scale cityScale = city.orElse(analysis).coverage().scale();
        Set<GeoFace> cityFaces = Collections.newSetFromMap(new IdentityHashMap<>());
        city.ifPresent(detail -> cityFaces.addAll(detail.faces().faces()));
        Map<List<Area>, List<GeoFace>> groups = new LinkedHashMap<>();
        for (GeoFace face : analysis.faces().faces()) {
            List<Area> areas = new ArrayList<>(List.of(new Area(Grid.MAIN, scale.cellOf(face))));
            if (cityFaces.contains(face)) {
                areas.add(new Area(Grid.CITY, cityScale.cellOf(face)));
            }
            for (RegionTable table : tables) {
                table.division().findRegion(face).ifPresent(region -> areas.add(new Area(table.division(), region)));
            }
            groups.computeIfAbsent(areas, unused -> new ArrayList<>()).add(face);
        }
        return groups;
    }
}
