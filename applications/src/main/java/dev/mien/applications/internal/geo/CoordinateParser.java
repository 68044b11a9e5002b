package dev.mien.applications.internal.geo;

import dev.mien.applications.dataset.DatasetException;
import dev.mien.applications.internal.dataset.CsvTable;
import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.applications.internal.dataset.NumberParser;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses a latitude or longitude in decimal or sexagesimal notation: {@code -33.45}, {@code 33,45 S} or
 * {@code 33° 27' 0" S}. The hemisphere may be in a separate column, as in EXIF's {@code GPSLatitudeRef}.
 *
 * @param positiveName the upper-case name of the hemisphere with positive coordinates
 * @param negativeName the upper-case name of the other hemisphere
 */
record CoordinateParser(String positiveName, String negativeName) {
    static final CoordinateParser LATITUDE = new CoordinateParser("NORTH", "SOUTH");
    static final CoordinateParser LONGITUDE = new CoordinateParser("EAST", "WEST");

    private static final String NUMBER_GROUP = "(\\d{1,3}(?:[.,]\\d{1,20})?)";
    private static final Pattern ANGLE = Pattern.compile("([A-Z]{0,5}|[+-]) ?" + NUMBER_GROUP + "(?: ?(?:°|º|DEG)(?: ?"
            + NUMBER_GROUP + " ?['′’](?: ?" + NUMBER_GROUP + " ?(?:[\"″”]|''))?)?)? ?([A-Z]{0,5})");

    /** An angle in degrees, with a {@code sign} of 1 or -1, or 0 if its text states no hemisphere. */
    private record Angle(double magnitude, int sign) {}

    /**
     * Returns the signed degrees. The result is empty if the cell contains no digit, or if the table has a hemisphere
     * column and neither cell states the hemisphere.
     *
     * @param hemisphereColumn the empty string if the table has no such column
     */
    OptionalDouble parseCoordinate(CsvTable.Row row, String column, String hemisphereColumn) throws DatasetException {
        if (row.getText(column).chars().noneMatch(Character::isDigit)) {
            return OptionalDouble.empty();
        }
        Angle angle = parseAngle(row, column);
        String hemisphere = normalizeCell(row, hemisphereColumn);
        if (hemisphere.isEmpty()) {
            return angle.sign == 0 && angle.magnitude != 0 && !hemisphereColumn.isEmpty()
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(applySign(angle.magnitude, angle.sign));
        }
        int sign = parseSign(hemisphere);
        if (sign == 0) {
            throw row.createException(hemisphereColumn + " is \"" + row.getText(hemisphereColumn) + "\", but must be "
                    + positiveName.charAt(0) + " or " + negativeName.charAt(0));
        }
        if (angle.sign == -sign) {
            throw row.createException(column + " is \"" + row.getText(column) + "\", which contradicts "
                    + hemisphereColumn + " \"" + row.getText(hemisphereColumn) + "\"");
        }
        return OptionalDouble.of(applySign(angle.magnitude, sign));
    }

    private Angle parseAngle(CsvTable.Row row, String column) throws DatasetException {
        String cell = normalizeCell(row, column);
        OptionalDouble decimal = NumberParser.parse(cell);
        if (decimal.isPresent()) {
            return new Angle(Math.abs(decimal.getAsDouble()), parseSign(cell.substring(0, 1)));
        }
        Matcher matcher = ANGLE.matcher(cell);
        if (matcher.matches() && parseGroup(matcher, 3) < 60 && parseGroup(matcher, 4) < 60) {
            String hemisphere = matcher.group(1) + matcher.group(5);
            if (hemisphere.isEmpty() || parseSign(hemisphere) != 0) {
                return new Angle(
                        parseGroup(matcher, 2) + parseGroup(matcher, 3) / 60 + parseGroup(matcher, 4) / 3600,
                        parseSign(hemisphere));
            }
        }
        throw row.createException(column + " is \"" + row.getText(column)
                + "\", but must be in degrees, such as -33.45 or 33°27'" + negativeName.charAt(0));
    }

    /** Returns 1 or -1 for a sign or a hemisphere of this axis, and 0 for any other text. */
    private int parseSign(String text) {
        if (List.of("+", positiveName, positiveName.substring(0, 1)).contains(text)) {
            return 1;
        }
        return List.of("-", negativeName, negativeName.substring(0, 1)).contains(text) ? -1 : 0;
    }

    /** Subtracts from zero, because negation would give -0.0. */
    private static double applySign(double magnitude, int sign) {
        return sign < 0 ? 0 - magnitude : magnitude;
    }

    private static String normalizeCell(CsvTable.Row row, String column) {
        return LabelNormalizer.normalizeText(row.getText(column))
                .replace('\u2212', '-')
                .toUpperCase(Locale.ROOT);
    }

    private static double parseGroup(Matcher matcher, int group) {
        return NumberParser.parse(Objects.requireNonNullElse(matcher.group(group), "0"))
                .orElse(0);
    }
}
