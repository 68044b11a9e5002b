package dev.mien.applications.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.core.store.ModelFile;
import dev.mien.core.store.ModelFileException;
import dev.mien.features.FacePipeline;
import dev.mien.features.neural.NetworkCache;
import dev.mien.features.neural.RemoteNetwork;
import dev.mien.testing.StoredNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingNetworkTest {
    /** Records and blocks every connection attempt; the JDK consults the selector before it connects. */
    private static final class RejectingProxySelector extends ProxySelector {
        private final List<URI> requestedUris = new ArrayList<>();

        @Override
        public List<Proxy> select(URI address) {
            requestedUris.add(address);
            throw new IllegalStateException("No connection is allowed");
        }

        @Override
        public void connectFailed(URI address, SocketAddress socket, IOException cause) {}
    }

    @Test
    void loadingModelDoesNotDownloadMissingNetwork(@TempDir Path cache) throws IOException {
        StoredNode pipeline =
                StoredNode.read(ModelFixtures.getByName("pipeline-neural").readBytes());
        pipeline.findFirst("onnx-network").values().put("sha256", RemoteNetwork.YUNET.sha256());
        InputStream file = new ByteArrayInputStream(pipeline.toFileBytes());
        ProxySelector originalSelector = ProxySelector.getDefault();
        RejectingProxySelector selector = new RejectingProxySelector();

        ProxySelector.setDefault(selector);
        try {
            assertThatThrownBy(() -> ModelFile.load(
                            FacePipeline.class, NetworkCache.codecs(() -> NetworkCache.at(cache)), file, "m"))
                    .isInstanceOf(ModelFileException.class)
                    .hasMessageContainingAll(RemoteNetwork.YUNET.sha256(), cache.toString());
        } finally {
            ProxySelector.setDefault(originalSelector);
        }

        assertThat(selector.requestedUris).isEmpty();
    }
}
