package dev.likes.service.admin.status;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.BizType;
import dev.likes.service.store.BizTypes;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The status report as gauges. They all read one report, taken just before the scrape; NaN means "no answer". */
@Component
public class StatusGauges implements MeterBinder {
    private final BizTypes types;
    private final Map<MultiGauge, Function<StatusReport.DestinationStatus, @Nullable Number>> ofDestinations =
            new ConcurrentHashMap<>();
    private volatile @Nullable StatusReport report;

    StatusGauges(BizTypes types) {
        this.types = types;
    }

    public synchronized void show(StatusReport latest) {
        report = latest;
        // Other instances may add destinations at any time.
        ofDestinations.forEach((gauge, read) -> gauge.register(
                latest.destinations().stream()
                        .<MultiGauge.Row<?>>map(destination -> MultiGauge.Row.of(
                                Tags.of("destination", destination.name()),
                                requireNonNullElse(read.apply(destination), Double.NaN)))
                        .toList(),
                true));
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        for (BizType type : types.configured()) {
            ofType(registry, "likes.backlog.changes", type, StatusReport.TypeStatus::unflushed);
            ofType(registry, "likes.backlog.age.seconds", type, StatusReport.TypeStatus::oldestUnflushedSeconds);
            ofType(registry, "likes.cache.items", type, StatusReport.TypeStatus::residentItems);
            ofType(registry, "likes.recoveries", type, StatusReport.TypeStatus::recoveries);
            ofType(registry, "likes.redis.up", type, status -> status.unflushed() == null ? 0 : 1);
        }
        gauge("likes.store.up", status -> status.outbox().depth() == null ? 0 : 1)
                .register(registry);
        gauge("likes.outbox.messages", status -> status.outbox().depth()).register(registry);
        gauge("likes.outbox.age.seconds", status -> status.outbox().oldestSeconds())
                .register(registry);
        gauge("likes.clock.skew.seconds", StatusReport::clockSkewSeconds).register(registry);
        gauge("likes.live.streams", StatusReport::streams).register(registry);
        ofDestination(registry, "likes.destination.messages", StatusReport.DestinationStatus::depth);
        ofDestination(registry, "likes.destination.age.seconds", StatusReport.DestinationStatus::oldestSeconds);
        ofDestination(registry, "likes.destination.failing", status -> status.lastError() == null ? 0 : 1);
    }

    private void ofDestination(
            MeterRegistry registry, String name, Function<StatusReport.DestinationStatus, @Nullable Number> read) {
        ofDestinations.put(MultiGauge.builder(name).register(registry), read);
    }

    private void ofType(
            MeterRegistry registry,
            String name,
            BizType type,
            Function<StatusReport.TypeStatus, @Nullable Number> read) {
        gauge(
                        name,
                        status -> read.apply(status.types().stream()
                                .filter(each -> each.bizType().equals(type.name()))
                                .findFirst()
                                .orElseThrow()))
                .tag("type", type.name())
                .register(registry);
    }

    private Gauge.Builder<?> gauge(String name, Function<StatusReport, @Nullable Number> read) {
        return Gauge.builder(name, this, gauges -> {
            StatusReport latest = gauges.report;
            Number value = latest == null ? null : read.apply(latest);
            return value == null ? Double.NaN : value.doubleValue();
        });
    }
}
