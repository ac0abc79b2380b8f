package dev.likes.service.monitor;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The Prometheus text. Its gauges come from one status report, taken at the scrape; NaN means "no answer". */
@Component
class Metrics {

    private final PrometheusMeterRegistry registry;
    private final StatusReports reports;
    private final Map<List<String>, AtomicReference<Double>> gauges = new HashMap<>();

    Metrics(PrometheusMeterRegistry registry, StatusReports reports) {
        this.registry = registry;
        this.reports = reports;
    }

    synchronized String scrape() {
        StatusReport report = reports.collect();
        for (StatusReport.TypeStatus type : report.types()) {
            set("likes.backlog.changes", type.unflushed(), "type", type.bizType());
            set("likes.backlog.age.seconds", type.oldestUnflushedSeconds(), "type", type.bizType());
            set("likes.cache.items", type.residentItems(), "type", type.bizType());
            set("likes.recoveries", type.recoveries(), "type", type.bizType());
            set("likes.redis.up", type.unflushed() == null ? 0 : 1, "type", type.bizType());
        }
        set("likes.store.up", report.outbox().depth() == null ? 0 : 1);
        set("likes.outbox.messages", report.outbox().depth());
        set("likes.outbox.age.seconds", report.outbox().oldestSeconds());
        return registry.scrape();
    }

    private void set(String name, @Nullable Number value, String... tags) {
        gauges.computeIfAbsent(Stream.concat(Stream.of(name), Stream.of(tags)).toList(), key -> {
                    var holder = new AtomicReference<>(Double.NaN);
                    Gauge.builder(name, holder::get).tags(tags).register(registry);
                    return holder;
                })
                .set(value == null ? Double.NaN : value.doubleValue());
    }
}
