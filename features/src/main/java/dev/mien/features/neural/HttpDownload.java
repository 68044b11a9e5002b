package dev.mien.features.neural;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Set;

/**
 * Opens HTTP connections and follows their redirects. {@link HttpURLConnection} follows neither status 308 nor a
 * redirect from HTTP to HTTPS, and {@code java.net.http.HttpClient} has no read timeout for a response body.
 */
final class HttpDownload {
    private static final Set<Integer> REDIRECT_STATUSES = Set.of(301, 302, 303, 307, 308);
    private static final int MAX_REDIRECTS = 20;

    private HttpDownload() {}

    /** Returns a connection with status 200, which the caller must disconnect. */
    static HttpURLConnection openConnection(URI uri, Duration timeout) throws IOException {
        URI current = uri;
        for (int redirectCount = 0; redirectCount <= MAX_REDIRECTS; redirectCount++) {
            HttpURLConnection connection = (HttpURLConnection) current.toURL().openConnection();
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout((int) timeout.toMillis());
            connection.setReadTimeout((int) timeout.toMillis());
            int status = connection.getResponseCode();
            if (status == HttpURLConnection.HTTP_OK) {
                return connection;
            }
            String location = connection.getHeaderField("Location");
            connection.disconnect();
            if (!REDIRECT_STATUSES.contains(status) || location == null) {
                throw new IOException("the server responded with HTTP status " + status);
            }
            current = resolveRedirect(current, location);
        }
        throw new IOException("the server redirected too many times; the maximum is " + MAX_REDIRECTS);
    }

    static URI resolveRedirect(URI source, String location) throws IOException {
        URI target;
        try {
            target = source.resolve(location);
        } catch (IllegalArgumentException e) {
            throw new IOException("the server redirected to the malformed URI " + location, e);
        }
        boolean allowsHttp = "http".equalsIgnoreCase(source.getScheme());
        if ("https".equalsIgnoreCase(target.getScheme())
                || (allowsHttp && "http".equalsIgnoreCase(target.getScheme()))) {
            return target;
        }
        throw new IOException("the server redirected to " + target + "; expected an "
                + (allowsHttp ? "https or http" : "https") + " URI");
    }
}
