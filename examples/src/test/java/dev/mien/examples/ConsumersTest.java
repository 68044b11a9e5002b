package dev.mien.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the packaging integration tests. The scripts test the last commit, and print each check. */
@Tag("slow")
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class ConsumersTest {
    @TempDir
    Path directory;

    private String runScript(String script) throws IOException, InterruptedException {
        Path log = directory.resolve("log.txt");
        int exitStatus = new ProcessBuilder("bash", script)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        String output = Files.readString(log);
        System.err.println(output);
        assertThat(exitStatus).as(output).isZero();
        return output;
    }

    @Test
    void externalApplicationsRunInferenceAndTraining() throws IOException, InterruptedException {
        assertThat(runScript("../integration-tests/run")).contains("plain, then glasses");
    }

    @Test
    void releaseBundleMeetsCentralPortalRequirements() throws IOException, InterruptedException {
        assertThat(runScript("../scripts/rehearse-release")).contains("The bundle is complete and signed");
    }
}
