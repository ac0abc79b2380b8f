package dev.likes.service.web;

import dev.likes.service.access.Callers;
import dev.likes.service.access.CrossOrigins;
import dev.likes.service.settings.LikeSettings;
import dev.likes.service.web.stalls.WatchedProtocol;
import jakarta.servlet.Filter;
import java.util.stream.Stream;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.springframework.boot.jackson.autoconfigure.JsonFactoryBuilderCustomizer;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;

@Configuration(proxyBeanMethods = false)
class WebConfiguration implements WebMvcConfigurer {

    /** Otherwise a like with an odd {@code Accept} header would be applied and then answered with 406. */
    @Override
    public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
        negotiation.ignoreAcceptHeader(true).defaultContentType(MediaType.APPLICATION_JSON, MediaType.ALL);
    }

    /** After the check for the operator, so that a stranger learns nothing of those routes. */
    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new StrictRequests()).order(1);
        registry.addInterceptor(new IdsInQueries()).order(2);
    }

    @Bean
    JsonMapperBuilderCustomizer strictFields() {
        return json -> json.enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION);
    }

    /** Parsed, a megabyte of tiny values would take thirty. */
    @Bean
    JsonFactoryBuilderCustomizer fewValues() {
        return json -> json.streamReadConstraints(StreamReadConstraints.builder()
                .maxTokenCount(RequestBodies.MOST_TOKENS)
                .build());
    }

    @Bean
    IdForms idForms(LikeSettings settings) {
        return IdForms.of(settings);
    }

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> watchedProtocol() {
        return tomcat -> tomcat.setProtocol(WatchedProtocol.class.getName());
    }

    /** Runs after Spring Boot's own customizer, so that streams take none of {@code server.tomcat.max-connections}. */
    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> roomForStreams(LikeSettings settings) {
        return tomcat -> tomcat.addConnectorCustomizers(connector -> {
            if (connector.getProtocolHandler() instanceof WatchedProtocol protocol
                    && protocol.getMaxConnections() > 0) {
                protocol.setMaxConnections(
                        protocol.getMaxConnections() + settings.live().maxConnections());
            }
        });
    }

    @Bean
    FilterRegistrationBean<Filter> requestBodies(Callers callers, IdForms ids) {
        var filter = new FilterRegistrationBean<Filter>(new RequestBodies(callers, ids.maxBodyBytes()));
        filter.setOrder(CrossOrigins.ORDER - 1);
        return filter;
    }

    /** Runs after Spring Boot's own customizer, whose HTML valve it takes out. */
    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> problemValve() {
        return tomcat -> tomcat.addContextCustomizers(context -> {
            var host = (StandardHost) context.getParent();
            Stream.of(host.getPipeline().getValves())
                    .filter(ErrorReportValve.class::isInstance)
                    .forEach(host.getPipeline()::removeValve);
            host.getPipeline().addValve(new ProblemValve());
            host.setErrorReportValveClass(ProblemValve.class.getName());
        });
    }
}
