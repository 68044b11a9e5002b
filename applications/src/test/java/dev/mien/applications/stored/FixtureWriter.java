package dev.mien.applications.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.store.ModelFile;
import dev.mien.features.neural.OnnxNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Trains and writes missing fixtures. It never overwrites one, because fixtures represent files that users have saved.
 * It runs only when selected explicitly:
 *
 * <pre>mvn test -Dquick -pl applications -am -Dtest=FixtureWriter -Dsurefire.failIfNoSpecifiedTests=false</pre>
 */
@ExtendWith(FixtureNetworkCacheExtension.class)
class FixtureWriter {
    @TempDir
    static Path temporaryDirectory;

    @ParameterizedTest
    @MethodSource("dev.mien.applications.stored.ModelFixtures#all")
    <T> void writesMissingFixtureWithinSizeLimit(ModelFixture<T> fixture) throws Exception {
        if (Files.notExists(fixture.modelFile())) {
            T model = fixture.factory().call();
            Files.createDirectories(ModelFixture.DIRECTORY);
            Files.writeString(
                    fixture.goldenFile(), fixture.computeOutputs(model).toTsv(), StandardOpenOption.CREATE_NEW);
            ModelFile.save(model, DeclaredCodecs.codecs(), fixture.modelFile());
        }
        assertThat(Files.size(fixture.modelFile())).isLessThan(100_000);
    }

    static Path createTemporaryDirectory() throws IOException {
        return Files.createTempDirectory(temporaryDirectory, "fixture");
    }

    static OnnxNetwork readOrWriteNetwork(String name, byte[] bytes) throws IOException {
        Path file = ModelFixture.DIRECTORY.resolve(name);
        return OnnxNetwork.read(Files.exists(file) ? file : Files.write(file, bytes));
    }
}
