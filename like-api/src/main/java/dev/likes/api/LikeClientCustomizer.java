package dev.likes.api;

import feign.Feign;

/**
 * A bean of this type may change the Feign builder, for instance to use another HTTP client or add tracing. Its
 * interceptors run last. With an {@code lb://} URL it is called for each of several builders.
 */
@FunctionalInterface
public interface LikeClientCustomizer {

    void customize(Feign.Builder feign);
}
