package dev.likes.api;

import java.net.URI;

/** A way to like-service: {@link DirectConnector} to one address, or {@link LoadBalancedConnector} to its instances. */
interface Connector {

    /** An implementation of this Feign interface. */
    <T> T connect(Class<T> routes);

    interface Factory {
        /** {@code setup} is what to do to each Feign builder. */
        Connector to(URI url, LikeClientCustomizer setup);
    }
}
