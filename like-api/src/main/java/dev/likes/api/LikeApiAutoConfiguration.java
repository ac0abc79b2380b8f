package dev.likes.api;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Provides the {@link LikeClient} once {@code likes.client.url} is set, and runs the {@link OnLikeCounts} methods. */
@AutoConfiguration
public class LikeApiAutoConfiguration {

    @Bean
    CountListeners likeCountListeners(ApplicationContext context) {
        return new CountListeners(context);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnProperty("likes.client.url")
    @EnableConfigurationProperties(LikeClientSettings.class)
    static class ClientConfiguration {

        @Bean
        @ConditionalOnMissingBean
        LikeClient likeClient(LikeClientSettings settings, ObjectProvider<LikeClientCustomizer> customizers) {
            return new LikeClient(settings, customizers.orderedStream().toArray(LikeClientCustomizer[]::new));
        }
    }
}
