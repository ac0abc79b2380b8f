package dev.likes.api;

import feign.Feign;
import feign.RequestTemplate;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.cloud.openfeign.FeignClientBuilder;
import org.springframework.cloud.openfeign.FeignClientFactoryBean;
import org.springframework.context.ApplicationContext;

/**
 * Reaches {@code lb://name} as a {@code @FeignClient} of that name would: through the application's discovery and load
 * balancer, and with its Feign beans and settings. This is the only class that needs Spring Cloud.
 */
final class LoadBalancedConnector implements Connector {

    /** Interceptors that serve all of an application's clients may add these. The service would refuse the call. */
    private static final List<String> FOREIGN_HEADERS =
            List.of(Credentials.TOKEN, "X-Admin-Token", "Content-Encoding", "Accept-Encoding");

    private final ApplicationContext context;
    private final URI url;
    private final LikeClientCustomizer setup;
    private final List<Feign.Builder> builders = new ArrayList<>();

    LoadBalancedConnector(ApplicationContext context, URI url, LikeClientCustomizer setup) {
        this.context = context;
        this.url = url;
        this.setup = setup;
    }

    @Override
    public <T> T connect(Class<T> routes) {
        var factory = new FeignClientFactoryBean();
        FeignClientBuilder.Builder<T> client = new FeignClientBuilder(context)
                .forType(routes, factory, url.getHost())
                .path(url.getRawPath())
                .customize(this::customize);
        var beans = (BeanDefinitionRegistry) context.getAutowireCapableBeanFactory();
        beans.registerBeanDefinition(routes.getName(), definitionOf(factory));
        try {
            return WrappedFailures.unwrapping(routes, client.build(), url);
        } finally {
            beans.removeBeanDefinition(routes.getName());
        }
    }

    /** Sentinel's Feign builder fails unless it finds the definition that {@code @FeignClient} would have made. */
    private static RootBeanDefinition definitionOf(FeignClientFactoryBean factory) {
        var definition = new RootBeanDefinition(FeignClientFactoryBean.class, () -> factory);
        definition.setAttribute("feignClientsRegistrarFactoryBean", factory);
        definition.setLazyInit(true);
        return definition;
    }

    /** Spring Cloud calls this after the application's own customizers, so what it sets stands. */
    private void customize(Feign.Builder feign) {
        if (builders.contains(feign)) {
            throw new IllegalStateException("The application's Feign.Builder bean needs @Scope(\"prototype\"):"
                    + " as it is, its other Feign clients would send likes.client.token too");
        }
        builders.add(feign);
        setup.customize(feign.requestInterceptor(LoadBalancedConnector::removeForeignHeaders));
    }

    private static void removeForeignHeaders(RequestTemplate request) {
        FOREIGN_HEADERS.forEach(request::removeHeader);
    }
}
