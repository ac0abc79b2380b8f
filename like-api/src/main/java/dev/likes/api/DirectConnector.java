package dev.likes.api;

import feign.Client;
import feign.Feign;
import feign.Retryer;
import java.net.URI;

/** Reaches an http or https address with plain Feign. The application's Spring Cloud, if any, has no part in it. */
final class DirectConnector implements Connector {

    private final URI url;
    private final Feign.Builder feign;

    @SuppressWarnings("deprecation") // Client.Default is the name that the older Feign of Spring Cloud 2025 has too
    DirectConnector(URI url, LikeClientCustomizer setup) {
        if (LikeClientSettings.isLoadBalanced(url)) {
            throw new IllegalArgumentException(url
                    + " needs the application's Spring Cloud: set likes.client.url, and inject the LikeClient bean");
        }
        this.url = url;
        this.feign = Feign.builder()
                // Buffered: while it streams a body, HttpURLConnection throws on a 401 and loses the reply.
                .client(new Client.Default(null, null, false))
                .retryer(Retryer.NEVER_RETRY);
        setup.customize(feign);
    }

    @Override
    public <T> T connect(Class<T> routes) {
        return feign.target(routes, url.toString());
    }
}
