package dev.likes.api;

import feign.Feign;

/**
 * A bean of this type may change the Feign builder, for instance to use another HTTP client or add tracing. It has the
 * last word, but for the user of a call. With an {@code lb://} URL it is called for each of several builders.
 */
@FunctionalInterface
public interface LikeClientCustomizer {

    void customize(Feign.Builder feign);
}
