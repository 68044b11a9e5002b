package dev.mien.applications.geo.appearance;

import dev.mien.applications.geo.chance.Chance;

/**
 * One eigenface, with the map of its coefficient.
 *
 * @param component the eigenface and the mean standardized coefficient of each cell
 * @param chance the permutation test of whether the coefficient differs between cells
 */
public record EigenfaceMap(Component component, Chance chance) {}
