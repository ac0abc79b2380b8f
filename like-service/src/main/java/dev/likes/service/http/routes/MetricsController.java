package dev.likes.service.http.routes;

import dev.likes.service.admin.status.StatusGauges;
import dev.likes.service.admin.status.StatusReports;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.concurrent.CompletableFuture;
import org.springframework.boot.actuate.autoconfigure.web.server.ConditionalOnManagementPort;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A route of ours, not an actuator endpoint, so that no management setting can expose it without a token. */
@RestController
@ConditionalOnManagementPort(ManagementPortType.SAME)
@Tag(name = "Operations")
public class MetricsController {

    private final StatusReports reports;
    private final StatusGauges gauges;
    private final PrometheusMeterRegistry registry;

    public MetricsController(StatusReports reports, StatusGauges gauges, PrometheusMeterRegistry registry) {
        this.reports = reports;
        this.gauges = gauges;
        this.registry = registry;
    }

    @GetMapping(path = "/actuator/prometheus", produces = "text/plain")
    @Operation(summary = "Prometheus metrics; the token may come as a Bearer token")
    CompletableFuture<ResponseEntity<String>> prometheus() {
        return reports.collect().thenApply(report -> {
            gauges.show(report);
            return ResponseEntity.ok()
                    .contentType(MediaType.parseMediaType("text/plain;version=0.0.4;charset=utf-8"))
                    .body(registry.scrape());
        });
    }
}
