package dev.likes.api;

import feign.Feign;

/** A bean of this type may change the Feign builder, for instance to use a load-balancing client or add tracing. */
@FunctionalInterface
public interface LikeClientCustomizer {

    void customize(Feign.Builder feign);
}
