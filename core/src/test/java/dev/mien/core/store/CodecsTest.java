package dev.mien.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.core.batch.Batch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodecsTest {
    private static final Codec<String> STRING_CODEC = createStringCodec();
    private static final Codec<Integer> INTEGER_CODEC =
            Codec.of("test:integer", Integer.class, (value, out) -> out.integer("v", value), in -> in.integer("v"));
    private static final ThreadLocal<Codecs> REENTERED_CODECS = new ThreadLocal<>();

    @TempDir
    Path directory;

    public static final class IntegerProvider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(INTEGER_CODEC);
        }
    }

    public static final class StringProvider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return Codecs.of(STRING_CODEC);
        }
    }

    public static final class ReentrantProvider implements CodecProvider {
        @Override
        public Codecs codecs() {
            return REENTERED_CODECS.get();
        }
    }

    @Test
    void discoversProvidersInClassNameOrderOnEveryThread() throws IOException {
        try (URLClassLoader loader = createClassLoader()) {
            registerProviders(StringProvider.class, IntegerProvider.class);
            Codecs codecs = Codecs.discoveredBy(loader);

            assertThat(Batch.onAllCores().map("ids", Collections.nCopies(32, codecs), Codecs::ids))
                    .containsOnly(List.of("test:integer", "test:string"));
        }
    }

    @Test
    void discoveryRunsOnFirstUseAndIsCached() throws IOException {
        try (URLClassLoader loader = createClassLoader()) {
            Codecs codecs = Codecs.discoveredBy(loader);
            registerProviders(StringProvider.class);
            assertThat(codecs.ids()).containsExactly("test:string");

            registerProviders(IntegerProvider.class);
            assertThat(codecs.ids()).containsExactly("test:string");
        }
    }

    @Test
    void installedIgnoresContextClassLoader() throws IOException {
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = createClassLoader()) {
            registerProviders(StringProvider.class);
            Thread.currentThread().setContextClassLoader(loader);

            assertThat(Codecs.installed().ids()).noneMatch(id -> id.startsWith("test:"));
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
    }

    @Test
    void rejectsProviderThatDependsOnRegistry() throws IOException {
        try (URLClassLoader loader = createClassLoader()) {
            registerProviders(ReentrantProvider.class);
            REENTERED_CODECS.set(Codecs.discoveredBy(loader));

            assertThatThrownBy(REENTERED_CODECS.get()::ids)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("depends on Codecs.installed()");
        } finally {
            REENTERED_CODECS.remove();
        }
    }

    @Test
    void missingCodecErrorsMentionServiceFiles() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ModelFile.save("text", Codecs.of(STRING_CODEC), out);

        assertThatThrownBy(() -> ModelFile.save("text", Codecs.of(), out)).hasMessageContaining("META-INF/services");
        assertThatThrownBy(() ->
                        ModelFile.load(String.class, Codecs.of(), new ByteArrayInputStream(out.toByteArray()), "m"))
                .hasMessageContainingAll("test:string", "META-INF/services");
    }

    @Test
    void duplicateIdIsRejectedUnlessOverridden() {
        Codecs codecs = Codecs.of(INTEGER_CODEC, STRING_CODEC, STRING_CODEC);
        Codec<String> replacement = createStringCodec();

        assertThatThrownBy(() -> codecs.and(replacement)).hasMessageContaining("\"test:string\"");
        assertThat(codecs.withOverrides(Codecs.of(replacement)).toList()).containsExactly(replacement, INTEGER_CODEC);
    }

    private static Codec<String> createStringCodec() {
        return Codec.of("test:string", String.class, (value, out) -> out.text("v", value), in -> in.text("v"));
    }

    /** Creates a class loader that sees the test classes, but only the service files in {@link #directory}. */
    private URLClassLoader createClassLoader() throws IOException {
        return new URLClassLoader(new URL[] {directory.toUri().toURL()}, CodecsTest.class.getClassLoader()) {
            @Override
            public Enumeration<URL> getResources(String name) throws IOException {
                return findResources(name);
            }
        };
    }

    private void registerProviders(Class<?>... providers) throws IOException {
        Path services = Files.createDirectories(directory.resolve("META-INF/services"));
        Files.write(
                services.resolve(CodecProvider.class.getName()),
                Stream.of(providers).map(Class::getName).toList());
    }
}
