package dev.mien.applications.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetLabelsTest {
    private static FaceDataset createDataset(String... labels) {
        return FaceDataset.of(IntStream.range(0, labels.length)
                .mapToObj(i -> LabelledPhoto.of(Path.of(i + ".jpg"), labels[i]))
                .toList());
    }

    @Test
    void parsesDecimalPointAndCommaFormats() {
        FaceDataset numeric = createDataset(
                        "31", "31,0", "4,5", "1,250", "\u22122", "1.0e+02", "n/a", "NaN", "12 years")
                .numeric();

        assertThat(numeric.photos())
                .extracting(LabelledPhoto::label)
                .containsExactly("31", "31", "4.5", "1.25", "-2", "100");
        assertThat(numeric.skipped())
                .hasSize(3)
                .first()
                .extracting(Skipped::reason)
                .isEqualTo("6.jpg has the label n/a, which is not a number");
    }

    @ParameterizedTest
    @ValueSource(strings = {"900|1,250|2,000", "900|1.250|2.000", "9,5|1.250", "9|1 250", "9|1,250.5"})
    void rejectsPossibleThousandsSeparators(String labels) {
        assertThatThrownBy(() -> createDataset(labels.split("\\|")).numeric())
                .hasMessageContainingAll("1.jpg", "250", "thousands");
    }

    @Test
    void parsesUnambiguousDecimalsAndNormalizesIntegers() {
        assertThat(createDataset("1.750", "2").numeric().photos())
                .extracting(LabelledPhoto::label)
                .containsExactly("1.75", "2");
        assertThat(createDataset("1", "1.0", "1").photos())
                .extracting(LabelledPhoto::label)
                .containsOnly("1");
    }

    @ParameterizedTest
    @CsvSource({"%d, 11, true", "%d.5, 30, true", "%d, 10, false", "%03d, 30, false", "s%d, 30, false"})
    void labelsAreNumericOnlyWithManyDistinctUnpaddedNumbers(String format, int valueCount, boolean expected) {
        assertThat(createDataset(IntStream.range(0, valueCount)
                                .mapToObj(format::formatted)
                                .toArray(String[]::new))
                        .hasNumericLabels())
                .isEqualTo(expected);
    }

    @Test
    void anyColumnCanSupplyLabels(@TempDir Path directory) throws IOException {
        FaceDataset dataset = FaceDataset.csv(Files.writeString(
                directory.resolve("labels.csv"),
                "file,Eye Wear,person\na.jpg,Yes,ann\nb.jpg\nc.jpg,yes ,bo\nd.jpg,yes,bo\n"));

        assertThat(dataset.labelledBy("eye wear").photos())
                .extracting(LabelledPhoto::label)
                .containsExactly("yes", "yes", "yes");
        assertThat(dataset.labelledBy("eye wear").skipped())
                .singleElement()
                .extracting(Skipped::reason)
                .asString()
                .endsWith("b.jpg has no eye_wear");
        assertThat(dataset.labelledBy("person").photos())
                .allMatch(photo -> photo.person().isEmpty());
        assertThat(dataset.labelledBy("person")
                        .labelledBy("eye wear")
                        .photos()
                        .get(2)
                        .person())
                .contains("bo");
        assertThatThrownBy(() -> dataset.labelledBy("hat")).hasMessageContaining("No photo has a column \"hat\"");
    }
}
