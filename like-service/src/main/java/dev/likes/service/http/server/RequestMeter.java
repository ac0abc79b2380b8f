package dev.likes.service.http.server;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** Times every request under Spring Boot's name and tags, which its own filter would not do for the hot routes. A stream counts until it opens. */
@Component
class RequestMeter {

    private static final Duration[] BUCKETS = LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "DELETE", "PATCH", "OPTIONS");
    private static final List<String> OUTCOMES =
            List.of("INFORMATIONAL", "SUCCESS", "REDIRECTION", "CLIENT_ERROR", "SERVER_ERROR");
    private static final Pattern HEALTH = Pattern.compile("/actuator/health(/liveness|/readiness)?");

    private final MeterRegistry meters;
    private final AuditLog audit;
    private final Map<Kind, Timer> timers = new ConcurrentHashMap<>();

    private record Kind(String method, String uri, int status) {}

    RequestMeter(MeterRegistry meters, AuditLog audit) {
        this.meters = meters;
        this.audit = audit;
    }

    void end(Trail trail, Exchange exchange) {
        if (trail.ended) {
            return;
        }
        trail.ended = true;
        int status = exchange.response.getStatus() == 0 ? 200 : exchange.response.getStatus();
        String template = trail.template;
        var kind = new Kind(
                METHODS.contains(trail.method) ? trail.method : "UNKNOWN",
                template != null ? template : otherUri(exchange, status),
                status);
        timers.computeIfAbsent(kind, this::timerOf).record(System.nanoTime() - trail.beganAt, TimeUnit.NANOSECONDS);
        Trail.Asked asked = trail.asked;
        if (asked != null) {
            audit.write(asked, exchange, trail.failure);
        }
    }

    /** Never the address itself, of which a stranger could make any number. */
    private static String otherUri(Exchange exchange, int status) {
        return HEALTH.matcher(exchange.path()).matches() ? exchange.path() : status == 404 ? "NOT_FOUND" : "UNKNOWN";
    }

    private Timer timerOf(Kind kind) {
        return Timer.builder("http.server.requests")
                .tags("method", kind.method(), "uri", kind.uri(), "status", Integer.toString(kind.status()))
                .tags("outcome", OUTCOMES.get(kind.status() / 100 - 1), "error", "none", "exception", "none")
                .serviceLevelObjectives(BUCKETS)
                .register(meters);
    }
}
