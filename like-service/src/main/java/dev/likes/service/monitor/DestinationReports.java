package dev.likes.service.monitor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.likes.service.batching.Batcher;
import dev.likes.service.batching.Deadline;
import dev.likes.service.failure.Explanations;
import dev.likes.service.failure.Outage;
import dev.likes.service.publish.DestinationList;
import dev.likes.service.publish.Relay;
import dev.likes.service.publish.Relays;
import dev.likes.service.store.Outbox;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** The status of each destination: what waits for it in the store, and why. */
@Component
class DestinationReports {

    private final Relays relays;
    private final Clock clock;
    private final Batcher<String, Boolean, Map<String, DestinationList.Backlog>> inStore;

    DestinationReports(DestinationList list, Relays relays, Clock clock) {
        this.relays = relays;
        this.clock = clock;
        this.inStore = Batcher.sharing("status-outbox", (key, asked) -> list.backlogs());
    }

    record Findings(
            StatusReport.OutboxStatus broker,
            List<StatusReport.DestinationStatus> all,
            List<StatusReport.Problem> problems) {}

    /** Asks the store. The result waits for its answer, until the deadline. */
    Supplier<Findings> start(Deadline deadline) {
        var answer = inStore.submit("", true);
        return () -> findings(Asked.of(() -> deadline.awaitStore(answer)));
    }

    private Findings findings(Asked<Map<String, DestinationList.Backlog>> store) {
        Set<String> names = requireNonNullElse(store.map(Map::keySet), relays.names());
        List<StatusReport.Problem> problems = new ArrayList<>();
        for (String name : names) {
            Relay relay = relays.named(name);
            // Any other failure of a relay is the store's.
            String detail = relay != null && relay.lastFailure() instanceof Outage outage
                    ? Explanations.plain(outage)
                    : store.map(all -> requireNonNull(all.get(name)).lastError());
            if (detail != null) {
                problems.add(new StatusReport.Problem(name.equals(Outbox.BROKER) ? "broker" : "webhook", detail));
            }
        }
        StatusReport.DestinationStatus broker = statusOf(Outbox.BROKER, store);
        return new Findings(
                new StatusReport.OutboxStatus(
                        broker.depth(), broker.oldestSeconds(), relays.unroutable(), broker.lastError()),
                names.stream().map(name -> statusOf(name, store)).toList(),
                problems);
    }

    private StatusReport.DestinationStatus statusOf(String name, Asked<Map<String, DestinationList.Backlog>> store) {
        if (store.value() == null) {
            return new StatusReport.DestinationStatus(name, null, null, store.error());
        }
        var backlog = store.value().getOrDefault(name, new DestinationList.Backlog(new Outbox.Depth(0, 0), null));
        Outbox.Depth depth = backlog.depth();
        Relay relay = relays.named(name);
        Throwable failure = relay == null ? null : relay.lastFailure();
        return new StatusReport.DestinationStatus(
                name,
                depth.messages(),
                depth.messages() == 0 ? 0 : Math.max(0, clock.millis() - depth.oldestCreatedAt()) / 1000.0,
                failure != null ? Explanations.plain(failure) : backlog.lastError());
    }
}
