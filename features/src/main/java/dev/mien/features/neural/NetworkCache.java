package dev.mien.features.neural;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.AtomicFile;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.Section;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A directory of ONNX files, identified by their SHA-256 hashes. Downloads are stored in it. Only {@link #download}
 * opens a network connection. Multiple threads and processes may use the same directory.
 *
 * <p>A model file embeds each network of up to 64 MB, and needs no cache for it. Saving copies a larger network into
 * the cache and writes only its hash. Loading resolves in the cache every network whose contents are not in the file.
 */
public final class NetworkCache {
    private static final Logger LOG = LoggerFactory.getLogger(NetworkCache.class);

    private static final int MAX_EMBEDDED_BYTES = 64 << 20;

    private final Path directory;
    private final Duration timeout;

    private NetworkCache(Path directory, Duration timeout) {
        this.directory = directory;
        this.timeout = timeout;
    }

    /**
     * Returns the default cache. Its directory is the value of the system property {@code mien.cache}, or
     * {@code .cache/mien} in the user's home directory if the property is not set.
     *
     * @return the default cache
     */
    public static NetworkCache standard() {
        String configured = System.getProperty("mien.cache", "");
        return at(
                configured.isEmpty()
                        ? Path.of(System.getProperty("user.home"), ".cache", "mien")
                        : Path.of(configured));
    }

    /**
     * Returns a cache in the given directory, which is created on the first write. Its {@code .onnx} files may have any
     * base name.
     *
     * @param directory the cache directory
     * @return the cache
     */
    public static NetworkCache at(Path directory) {
        return new NetworkCache(directory, Duration.ofSeconds(30));
    }

    /**
     * Returns a cache in the same directory with a different connect and read timeout for downloads.
     *
     * @param newTimeout from 1 to {@link Integer#MAX_VALUE} milliseconds; the default is 30 seconds
     * @return the new cache
     * @throws IllegalArgumentException if {@code newTimeout} is out of range
     */
    public NetworkCache withTimeout(Duration newTimeout) {
        Preconditions.checkInRange("timeout in milliseconds", (double) newTimeout.toMillis(), 1, Integer.MAX_VALUE);
        return new NetworkCache(directory, newTimeout);
    }

    /**
     * Returns a network from the cache, downloading it first if it is absent. Redirects are followed, except from HTTPS
     * to HTTP. A failed download leaves no file behind.
     *
     * @param remote the URI, length and hash of the ONNX file
     * @return the network
     * @throws IOException if the download fails, its length or hash is wrong, or the directory cannot be accessed
     */
    public OnnxNetwork download(RemoteNetwork remote) throws IOException {
        Optional<OnnxNetwork> cached = find(remote.sha256());
        if (cached.isPresent()) {
            return cached.get();
        }
        LOG.info("Downloading {} ({} bytes) to {}", remote.uri(), remote.byteCount(), directory);
        try {
            return add(fetchNetwork(remote));
        } catch (IOException e) {
            throw new IOException(
                    remote.uri() + " could not be downloaded: " + e + ". Try again, or put the file in " + directory,
                    e);
        }
    }

    /**
     * Stores a network in the cache unless it is already present, so that a file with only its hash can load.
     *
     * @param network the network to store
     * @return {@code network}
     * @throws IOException if the directory cannot be read or written
     */
    public OnnxNetwork add(OnnxNetwork network) throws IOException {
        if (find(network.sha256()).isEmpty()) {
            AtomicFile.write(resolveFile(network.sha256()), out -> out.write(network.bytes()));
        }
        return network;
    }

    /**
     * Searches the {@code .onnx} files of the directory for a network with the given hash.
     *
     * @param sha256 the SHA-256 hash, as 64 lower-case hexadecimal digits
     * @return the network; empty if no file has that hash
     * @throws IOException if the directory or one of its files cannot be read
     * @throws IllegalArgumentException if {@code sha256} is malformed
     */
    public Optional<OnnxNetwork> find(String sha256) throws IOException {
        List<Path> files = new ArrayList<>(List.of(resolveFile(OnnxNetwork.checkSha256(sha256))));
        if (Files.isDirectory(directory)) {
            try (DirectoryStream<Path> candidates = Files.newDirectoryStream(directory, "*.onnx")) {
                candidates.forEach(files::add);
            }
        }
        for (Path file : files) {
            if (Files.isRegularFile(file) && Files.size(file) > 0 && Files.size(file) <= OnnxNetwork.MAX_BYTES) {
                OnnxNetwork network = OnnxNetwork.read(file);
                if (network.sha256().equals(sha256)) {
                    return Optional.of(network);
                }
            }
        }
        return Optional.empty();
    }

    /**
     * Returns {@link Codecs#installed()}, with networks resolved in another cache than {@link #standard()}.
     *
     * @param cache supplies the cache when a network that is not embedded is saved or loaded
     * @return the codecs
     */
    public static Codecs codecs(Supplier<NetworkCache> cache) {
        return Codecs.installed().withOverrides(Codecs.of(createNetworkCodec(cache)));
    }

    /** Creates a codec that embeds a small network, and resolves the hash of any other in the supplied cache. */
    static Codec<OnnxNetwork> createNetworkCodec(Supplier<NetworkCache> cache) {
        return Codec.of(
                "onnx-network",
                OnnxNetwork.class,
                (network, out) -> writeNetwork(network, out, cache),
                in -> readNetwork(in, cache));
    }

    /** A network that is not embedded is copied into the cache, so that the model loads where it was saved. */
    private static void writeNetwork(OnnxNetwork network, Section.Writer out, Supplier<NetworkCache> cache) {
        out.text("sha256", network.sha256());
        if (network.bytes().length <= MAX_EMBEDDED_BYTES) {
            out.bytes("bytes", network.bytes());
            return;
        }
        try {
            cache.get().add(network);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static OnnxNetwork readNetwork(Section in, Supplier<NetworkCache> cache) {
        String sha256 = in.text("sha256");
        if (!in.has("bytes")) {
            return cache.get().loadRequired(sha256);
        }
        OnnxNetwork network = OnnxNetwork.of("an embedded ONNX network", in.bytes("bytes"));
        Preconditions.checkArgument(
                network.sha256().equals(sha256),
                "An embedded ONNX network has the SHA-256 %s; expected %s",
                network.sha256(),
                sha256);
        return network;
    }

    @Override
    public String toString() {
        return "NetworkCache[" + directory + "]";
    }

    private OnnxNetwork loadRequired(String sha256) {
        try {
            return find(sha256)
                    .orElseThrow(() -> new IOException("The model needs the ONNX network with the SHA-256 " + sha256
                            + ". Put that file in " + directory + ", or set -Dmien.cache to its directory"));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private Path resolveFile(String sha256) {
        return directory.resolve(sha256 + ".onnx");
    }

    /** Downloads and verifies a network. At most one byte beyond the expected length is read from the response. */
    private OnnxNetwork fetchNetwork(RemoteNetwork remote) throws IOException {
        HttpURLConnection connection = HttpDownload.openConnection(remote.uri(), timeout);
        try {
            byte[] bytes = connection.getInputStream().readNBytes(remote.byteCount() + 1);
            if (bytes.length < remote.byteCount()) {
                throw new EOFException(
                        "the connection ended after " + bytes.length + " of " + remote.byteCount() + " bytes");
            }
            OnnxNetwork network = OnnxNetwork.of(resolveFile(remote.sha256()).toString(), bytes);
            if (!network.sha256().equals(remote.sha256())) {
                throw new IOException(
                        "the response has the SHA-256 " + network.sha256() + "; expected " + remote.sha256());
            }
            return network;
        } finally {
            connection.disconnect();
        }
    }
}
