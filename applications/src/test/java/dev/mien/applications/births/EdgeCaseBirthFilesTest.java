package dev.mien.applications.births;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EdgeCaseBirthFilesTest {
    @TempDir
    Path directory;

    private NameStatistics readStatistics(String text) throws IOException {
        Files.writeString(directory.resolve("yob2000.txt"), text);
        return NameStatistics.read(directory);
    }

    @Test
    void longWhitespaceRunParsesWithinTimeout() {
        String spaces = " ".repeat(200_000);

        assertTimeoutPreemptively(Duration.ofMinutes(1), () -> {
            assertThat(readStatistics(spaces + "\nMary Jo" + spaces + "\t\tF,3\n")
                            .names())
                    .containsExactly("Mary Jo");
            assertThatThrownBy(() -> readStatistics("Dana" + spaces + "F 3\n")).hasMessageContaining("line 1");
        });
    }

    @Test
    void countsSaturateInsteadOfOverflowing() throws IOException {
        NameHistory dana =
                readStatistics("Dana,F,1000000\n".repeat(3000)).find("Dana").orElseThrow();

        assertThat(dana.births(Sex.FEMALE, 2000)).isCloseTo(1_000_000, within(30_000.0));
    }

    @Test
    void rejectsNameWithoutLetters() {
        assertThatThrownBy(() -> readStatistics("Dana,F,3\n1,F,5\n")).hasMessageContaining("line 2");
    }

    @Test
    void yearRangeMayEndAtIntegerMaxValue() throws IOException {
        NameHistory dana = readStatistics("Dana,F,1\n").find("Dana").orElseThrow();

        assertThat(assertTimeoutPreemptively(
                        Duration.ofMinutes(1), () -> dana.births(Sex.FEMALE, Integer.MAX_VALUE - 2, Integer.MAX_VALUE)))
                .isEqualTo(3);
    }

    @Test
    void parsesCaptionWithManyInitials() {
        assertThat(FirstNames.parseFirstName("J.\ud801\udc00.".repeat(50_000) + " Edgar Hoover"))
                .hasValue("Edgar");
    }
}
