package dev.likes.api;

import java.net.URI;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.ClassUtils;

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
        LikeClient likeClient(
                LikeClientSettings settings,
                ObjectProvider<LikeClientCustomizer> customizers,
                ApplicationContext context) {
            return new LikeClient(new Calls(
                    settings,
                    (url, setup) -> connector(context, url, setup),
                    customizers.orderedStream().toList()));
        }

        private static Connector connector(ApplicationContext context, URI url, LikeClientCustomizer setup) {
            if (!LikeClientSettings.isLoadBalanced(url)) {
                return new DirectConnector(url, setup);
            }
            // Without a load balancer, Spring Cloud may take the service's name for a host's.
            if (!hasBean(context, "org.springframework.cloud.openfeign.FeignClientProperties")
                    || !hasBean(context, "org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory")) {
                throw new InvalidConfigurationPropertyValueException(
                        "likes.client.url",
                        url,
                        "An lb:// URL needs both spring-cloud-starter-openfeign and spring-cloud-starter-loadbalancer,"
                                + " switched on. Add them, or give an http URL.");
            }
            return new LoadBalancedConnector(context, url, setup);
        }

        /** By the type's name, as the application may lack the class. */
        private static boolean hasBean(ApplicationContext context, String type) {
            ClassLoader classes = context.getClassLoader();
            return ClassUtils.isPresent(type, classes)
                    && BeanFactoryUtils.beanNamesForTypeIncludingAncestors(
                                            context, ClassUtils.resolveClassName(type, classes), true, false)
                                    .length
                            > 0;
        }
    }
}
