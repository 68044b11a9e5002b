package dev.mien.examples.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mien.testing.ApiSignatures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Applies the rules of {@code PublicApiTest} to mien-spark, which is not on that test's class path. */
class SparkApiTest {
    private static final Path DOCUMENTED_API = Path.of("../../api/documented.txt");
    private static final ClassFileImporter IMPORTER =
            new ClassFileImporter().withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS);
    private static final List<Class<?>> EXPORTED_TYPES = IMPORTER.importPackages("dev.mien.spark").stream()
            .<Class<?>>map(JavaClass::reflect)
            .filter(ApiSignatures::isExported)
            .toList();

    @Test
    void documentedSignaturesExist() throws IOException {
        assertThat(ApiSignatures.findMissingSignatures(DOCUMENTED_API, name -> name.startsWith("dev.mien.spark.")))
                .isEmpty();
    }

    @Test
    void everyExportedTypeIsDocumented() throws IOException {
        assertThat(EXPORTED_TYPES.stream().map(Class::getName))
                .isNotEmpty()
                .isSubsetOf(ApiSignatures.readBaseline(DOCUMENTED_API).keySet());
    }

    @Test
    void exportedSignaturesMentionNoInternalType() {
        assertThat(ApiSignatures.findInternalTypeLeaks(EXPORTED_TYPES)).isEmpty();
    }

    @Test
    void exampleProgramsUseNoInternalPackage() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.mien.*.internal..")
                .check(IMPORTER.importPackages("dev.mien.examples.spark"));
    }
}
