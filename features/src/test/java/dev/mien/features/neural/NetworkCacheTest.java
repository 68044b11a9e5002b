package dev.mien.features.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkCacheTest {
    private static final byte[] CONTENTS = "abc".getBytes(StandardCharsets.US_ASCII);

    /** The SHA-256 test vector from FIPS 180. */
    private static final String SHA_256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    private final AtomicInteger requestCount = new AtomicInteger();
    private HttpServer server;
    private NetworkCache cache;

    @TempDir
    Path directory;

    @BeforeEach
    void startServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/", this::handleRequest);
        server.start();
        cache = NetworkCache.at(directory);
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    private void handleRequest(HttpExchange exchange) throws IOException {
        requestCount.incrementAndGet();
        String path = exchange.getRequestURI().getPath();
        switch (path) {
            case "/moved", "/loop" -> {
                exchange.getResponseHeaders().add("Location", path.equals("/loop") ? "/loop" : "/valid");
                exchange.sendResponseHeaders(302, -1);
            }
            case "/301", "/303", "/307", "/308" -> {
                exchange.getResponseHeaders().add("Location", "valid");
                exchange.sendResponseHeaders(Integer.parseInt(path.substring(1)), -1);
            }
            case "/to-file" -> {
                exchange.getResponseHeaders().add("Location", directory.toUri().toString());
                exchange.sendResponseHeaders(308, -1);
            }
            case "/no-location" -> exchange.sendResponseHeaders(308, -1);
            case "/missing" -> exchange.sendResponseHeaders(404, -1);
            default -> {
                String body = Map.of("/valid", "abc", "/wrong-hash", "abd", "/longer", "abcdef")
                        .getOrDefault(path, "ab");
                exchange.sendResponseHeaders(200, Math.max(3, body.length()));
                exchange.getResponseBody().write(body.getBytes(StandardCharsets.US_ASCII));
                exchange.getResponseBody().flush();
            }
        }
        if (!path.equals("/timeout")) {
            exchange.close();
        }
    }

    private RemoteNetwork createRemote(String path) {
        return new RemoteNetwork(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path), 3, SHA_256);
    }

    @Test
    void downloadFollowsRedirectsAndIsCached() throws IOException {
        assertThat(cache.download(createRemote("/moved")).bytes()).isEqualTo(CONTENTS);
        assertThat(cache.download(createRemote("/moved")).sha256()).isEqualTo(SHA_256);

        assertThat(requestCount).hasValue(2);
        assertThat(directory.resolve(SHA_256 + ".onnx")).hasBinaryContent(CONTENTS);
    }

    @ParameterizedTest
    @CsvSource({
        "/missing, status 404",
        "/wrong-hash, expected " + SHA_256,
        "/longer, expected " + SHA_256,
        "/truncated, EOF",
        "/timeout, timed out",
        "/to-file, expected an https or http URI",
        "/no-location, status 308",
        "/loop, redirected too many"
    })
    void failedDownloadReportsCauseAndLeavesNoFile(String path, String cause) {
        NetworkCache configuredCache = path.equals("/timeout") ? cache.withTimeout(Duration.ofMillis(300)) : cache;

        assertThatThrownBy(() -> configuredCache.download(createRemote(path)))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(createRemote(path).uri().toString(), cause);
        assertThat(directory).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 303, 307, 308})
    void downloadFollowsEveryRedirectStatus(int status) throws IOException {
        assertThat(cache.download(createRemote("/" + status)).bytes()).isEqualTo(CONTENTS);
    }

    @Test
    void redirectMayUpgradeButNotDowngradeScheme() throws IOException {
        URI http = createRemote("/valid").uri();
        URI https = URI.create(http.toString().replace("http:", "https:"));

        assertThat(HttpDownload.resolveRedirect(http, https.toString())).isEqualTo(https);
        assertThatThrownBy(() -> HttpDownload.resolveRedirect(https, http.toString()))
                .hasMessageContaining("expected an https URI");
    }

    @Test
    void corruptCachedFileIsReplaced() throws IOException {
        Path cachedFile = Files.writeString(directory.resolve(SHA_256 + ".onnx"), "ab");

        cache.download(createRemote("/valid"));

        assertThat(cachedFile).hasBinaryContent(CONTENTS);
    }

    @Test
    void manuallyAddedFileAvoidsDownload() throws IOException {
        Files.write(directory.resolve("mine.onnx"), CONTENTS);

        assertThat(cache.download(createRemote("/missing")).bytes()).isEqualTo(CONTENTS);
        assertThat(requestCount).hasValue(0);
    }

    @Test
    void findRejectsPathAsHash() {
        assertThatThrownBy(() -> cache.find("../elsewhere")).hasMessageContaining("64 lower-case hexadecimal digits");
    }

    @Test
    void toStringReportsDirectory() {
        assertThat(cache).hasToString("NetworkCache[" + directory + "]");
    }
}
