package dev.likes.service.http;

import dev.likes.service.admin.status.StatusGauges;
import dev.likes.service.admin.status.StatusReports;
import dev.likes.service.http.routes.MetricsController;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import org.springframework.boot.actuate.autoconfigure.web.server.ConditionalOnManagementPort;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.boot.jetty.servlet.JettyServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;

/** With {@code management.server.port}, Spring Boot starts a second server, and adds this to it. It gets the same way in, and the metrics. */
@ConditionalOnManagementPort(ManagementPortType.DIFFERENT)
class ManagementPort {

    @Bean
    WebServerFactoryCustomizer<JettyServletWebServerFactory> managementFront(JettyConfiguration jetty) {
        return factory -> factory.addServerCustomizers(server -> jetty.customize(server, exchange -> null));
    }

    @Bean
    MetricsController metricsController(StatusReports reports, StatusGauges gauges, PrometheusMeterRegistry registry) {
        return new MetricsController(reports, gauges, registry);
    }
}
