package dev.likes.api;

/** A way to like-service: {@link DirectConnector} to one address, or {@link LoadBalancedConnector} to its instances. */
interface Connector {

    /** An implementation of this Feign interface. */
    <T> T connect(Class<T> routes);
}
