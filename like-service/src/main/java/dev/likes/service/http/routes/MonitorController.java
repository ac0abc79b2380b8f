package dev.likes.service.http.routes;

import dev.likes.service.admin.status.StatusGauges;
import dev.likes.service.admin.status.StatusReport;
import dev.likes.service.admin.status.StatusReports;
import dev.likes.service.http.access.Callers;
import dev.likes.service.http.server.Exchange;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Operations")
class MonitorController {

    private final StatusReports reports;
    private final StatusGauges gauges;
    private final PrometheusMeterRegistry registry;
    private final Callers callers;

    MonitorController(StatusReports reports, StatusGauges gauges, PrometheusMeterRegistry registry, Callers callers) {
        this.reports = reports;
        this.gauges = gauges;
        this.registry = registry;
        this.callers = callers;
    }

    @GetMapping("/admin/v1/status")
    @Operation(summary = "Backlog, flushes and recoveries of each type; the outbox; running operations")
    CompletableFuture<StatusReport> status() {
        return reports.collect();
    }

    /** A route of ours, not an actuator endpoint, so that no management setting can expose it without the token. */
    @GetMapping("/actuator/prometheus")
    @Operation(summary = "Prometheus metrics; the admin token may come as a Bearer token")
    CompletableFuture<ResponseEntity<String>> prometheus(HttpServletRequest request) {
        if (!callers.isScraper(request.getHeader(HttpHeaders.AUTHORIZATION))) {
            Exchange.of(request).caller().requireOperator();
        }
        return reports.collect().thenApply(report -> {
            gauges.show(report);
            return ResponseEntity.ok()
                    .cacheControl(CacheControl.noStore())
                    .contentType(MediaType.parseMediaType("text/plain;version=0.0.4;charset=utf-8"))
                    .body(registry.scrape());
        });
    }
}
