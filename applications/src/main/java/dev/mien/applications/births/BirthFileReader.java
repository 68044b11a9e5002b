package dev.mien.applications.births;

import dev.mien.applications.dataset.DatasetException;
import dev.mien.applications.internal.dataset.TextFileReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a directory that contains one file of birth counts per year. */
final class BirthFileReader {
    private static final Pattern FILE_NAME_PATTERN = Pattern.compile("(?i)yob([12]\\d{3})\\.(?:txt|csv)");
    private static final Pattern LINE_PATTERN =
            Pattern.compile("(?i)[\\s\"]*+([^,;\\t\"]++)[\\s\"]*[,;\\t][ \"]*+([FM])"
                    + "[ \"]*+[,;\\t][ \"]*+(\\d{1,7})(?:\\.0)?[\\s\",;]*+");
    private static final Pattern HEADER_PATTERN = Pattern.compile("(?i)\\W*name\\D*");

    private final int firstYear;
    private final float[][] totals;
    private final Map<String, String> spellingByKey = new HashMap<>();
    private final Map<String, int[][]> countsByName = new HashMap<>();

    private BirthFileReader(int firstYear, int yearCount) {
        this.firstYear = firstYear;
        this.totals = new float[2][yearCount];
    }

    static NameStatistics read(Path directory) throws DatasetException {
        NavigableMap<Integer, Path> files = listYearFiles(directory);
        BirthFileReader reader = new BirthFileReader(files.firstKey(), files.lastKey() - files.firstKey() + 1);
        for (int year = files.firstKey(); year <= files.lastKey(); year++) {
            Path file = files.get(year);
            if (file == null) {
                throw new DatasetException(directory + " has no yob" + year
                        + ".txt; expected a file for every year from " + files.firstKey() + " to " + files.lastKey());
            }
            reader.readFile(file, year - reader.firstYear);
        }
        return reader.buildStatistics();
    }

    private static NavigableMap<Integer, Path> listYearFiles(Path directory) throws DatasetException {
        NavigableMap<Integer, Path> files = new TreeMap<>();
        List<Path> entries;
        try (Stream<Path> stream = Files.list(directory)) {
            entries = stream.sorted().toList();
        } catch (IOException | UncheckedIOException e) {
            throw new DatasetException(directory + " is not a readable directory: " + e, e);
        }
        for (Path file : entries) {
            Matcher matcher = FILE_NAME_PATTERN.matcher(String.valueOf(file.getFileName()));
            if (matcher.matches() && files.put(Integer.valueOf(matcher.group(1)), file) != null) {
                throw new DatasetException(directory + " has two files for " + matcher.group(1));
            }
        }
        if (files.isEmpty()) {
            throw new DatasetException(directory + " has no file with a name like yob1999.txt");
        }
        return files;
    }

    private void readFile(Path file, int yearIndex) throws DatasetException {
        List<String> lines = TextFileReader.readLines(file);
        for (int i = 0; i < lines.size(); i++) {
            Matcher matcher = LINE_PATTERN.matcher(lines.get(i));
            if (matcher.matches()
                    && !FirstNames.normalizeName(matcher.group(1)).isEmpty()
                    && Integer.parseInt(matcher.group(3)) <= NameStatistics.MAX_BIRTH_COUNT) {
                addBirths(
                        matcher.group(1).strip(),
                        matcher.group(2).equalsIgnoreCase("F") ? Sex.FEMALE : Sex.MALE,
                        yearIndex,
                        Integer.parseInt(matcher.group(3)));
            } else if (!lines.get(i).matches("[\\s,;]*")
                    && !HEADER_PATTERN.matcher(lines.get(i)).matches()) {
                throw new DatasetException(file + ", line " + (i + 1)
                        + ": expected a name, F or M, and a count of at most 1000000, as in Emily,F,26539");
            }
        }
        if (totals[0][yearIndex] + totals[1][yearIndex] == 0) {
            throw new DatasetException(file + " lists no births");
        }
    }

    private void addBirths(String name, Sex sex, int yearIndex, int birthCount) {
        if (birthCount > 0) {
            String spelling = spellingByKey.computeIfAbsent(FirstNames.normalizeName(name), unused -> name);
            int[] countsByYear =
                    countsByName.computeIfAbsent(spelling, unused -> new int[2][totals[0].length])[sex.rowIndex()];
            countsByYear[yearIndex] = Math.min(countsByYear[yearIndex] + birthCount, NameStatistics.MAX_BIRTH_COUNT);
            totals[sex.rowIndex()][yearIndex] += (float) birthCount;
        }
    }

    private NameStatistics buildStatistics() {
        Map<String, Long> totalByName = new HashMap<>();
        countsByName.forEach((name, countsBySex) -> totalByName.put(
                name,
                Arrays.stream(countsBySex)
                        .flatMapToInt(Arrays::stream)
                        .asLongStream()
                        .sum()));
        Map<String, int[][]> sortedCounts = new LinkedHashMap<>();
        totalByName.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .forEach(entry ->
                        sortedCounts.put(entry.getKey(), Objects.requireNonNull(countsByName.get(entry.getKey()))));
        return NameStatistics.of(sortedCounts, firstYear, totals);
    }
}
