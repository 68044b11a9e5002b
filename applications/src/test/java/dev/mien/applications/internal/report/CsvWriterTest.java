package dev.mien.applications.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvWriterTest {
    @Test
    void escapesFormulasButNotNumbers(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("table.csv");

        CsvWriter.write(file, List.of("a", "b"), Stream.of(List.of("=SUM(A1)", "-3.5"), List.of("@x", "Zoë, \"Z\"")));

        assertThat(Files.readString(file)).isEqualTo("\ufeffa,b\r\n'=SUM(A1),-3.5\r\n'@x,\"Zoë, \"\"Z\"\"\"\r\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x;=1+1;",
                "x; @A1",
                "x;\"=1+1\"",
                "x\t\t+A1",
                "x\n-A1",
                "x\r=A1",
                "＝1+1",
                "＋A1",
                "－A1",
                "＠A1",
                "x;＝1+1",
                "\u3000=1+1",
                "\u00a0=1+1",
                "\ufeff=1+1",
                "-1+A1"
            })
    void noCellStartsWithOperatorUnderAnyDelimiter(String text, @TempDir Path directory) throws IOException {
        Path file = directory.resolve("table.csv");

        CsvWriter.write(file, List.of("a", "b"), Stream.of(List.of("1.jpg", text)));

        String contents = Files.readString(file);
        assertThat(Normalizer.normalize(contents, Normalizer.Form.NFKC)
                        .replaceAll("[ \"\ufeff]", "")
                        .split("[,;\t\r\n]"))
                .noneMatch(cell -> cell.matches("[-+=@].*"));
        try (CSVParser parser = CSVParser.parse(contents, CSVFormat.RFC4180)) {
            assertThat(parser.getRecords().get(1).get(1).replace("'", "")).isEqualTo(text);
        }
    }

    @Test
    void leavesOtherTextUnchanged(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("table.csv");

        CsvWriter.write(file, List.of("Anne-Marie", "a;b", "x=1", "a@b", "-1e-3"), Stream.empty());

        assertThat(Files.readString(file)).isEqualTo("\ufeffAnne-Marie,a;b,x=1,a@b,-1e-3\r\n");
    }
}
