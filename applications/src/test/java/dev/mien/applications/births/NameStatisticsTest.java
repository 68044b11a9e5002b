package dev.mien.applications.births;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NameStatisticsTest {
    @TempDir
    Path directory;

    private NameStatistics readStatistics(String firstYearText, String secondYearText) throws IOException {
        Files.writeString(directory.resolve("yob2000.txt"), firstYearText);
        Files.writeString(directory.resolve("yob2001.txt"), secondYearText);
        return NameStatistics.read(directory);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Dana,F,300\nJose,M,9000\nDana,M,100\n",
                "\ufeffName;Sex;Count\r\nDana;F;300\r\n\r\n\"Jose\" ; m ; 9000;\r\nDANA;M;100",
                "Dana\tF\t300\nJose\tM\t4000\nJos\u00e9\tM\t5000\nDana\tM\t100\n"
            })
    void formatVariantsGiveSameCounts(String text) throws IOException {
        NameStatistics statistics = readStatistics(text, "Dana,F,600\n");

        assertThat(statistics).hasToString("NameStatistics[nameCount=2, years=2000-2001]");
        assertThat(statistics.names()).containsExactly("Jose", "Dana");
        assertThat(statistics.births(Sex.MALE, 2000)).isEqualTo(9100);
        assertThat(statistics.find("JOSE\u0301").orElseThrow().births(Sex.MALE, 2000))
                .isCloseTo(9000, within(270.0));
        assertThat(statistics.find("dana").orElseThrow().femaleFraction()).isCloseTo(0.9, within(0.006));
        assertThat(statistics.find("Dana-Lee").orElseThrow().births(Sex.FEMALE, 2050))
                .isCloseTo(600, within(18.0));
        assertThat(statistics.limitToMostFrequent(1).find("Dana")).isEmpty();
    }

    @Test
    void errorsIdentifyMalformedLineAndMissingYear() throws IOException {
        assertThatThrownBy(() -> readStatistics("Dana,F,3\n", "Dana,F,3\nJo,F,1,200\n"))
                .hasMessageContaining("yob2001.txt, line 2");
        assertThatThrownBy(() -> readStatistics("Dana,F,3\n", "\n"))
                .hasMessageContaining("yob2001.txt lists no births");
        Files.move(directory.resolve("yob2000.txt"), directory.resolve("yob2003.txt"));
        Files.writeString(directory.resolve("yob2001.txt"), "Dana,F,3");
        assertThatThrownBy(() -> NameStatistics.read(directory)).hasMessageContaining("no yob2002.txt");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Dr. Dana Smith | Dana", "Smith, Dana | Dana", "Dana Smith, PhD | Dana", "J. Edgar Hoover | Edgar",
                        "Aunt May | May",
                "AJ Cook | AJ", "Mary-Jo | Mary-Jo", "Dr. Smith |", "42 |", "',' |"
            })
    void parsesFirstNameFromCaption(String caption, String expected) {
        assertThat(FirstNames.parseFirstName(caption)).isEqualTo(Optional.ofNullable(expected));
    }

    @Test
    void nonDecomposableLettersAreTransliterated() {
        assertThat(Stream.of("S\u00f8ren", "\u0141ukasz", "Zo\u00eb", "D'Arcy").map(FirstNames::normalizeName))
                .containsExactly("soren", "lukasz", "zoe", "darcy");
    }
}
