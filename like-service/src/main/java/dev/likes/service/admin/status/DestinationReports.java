package dev.likes.service.admin.status;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.likes.service.delivery.DestinationList;
import dev.likes.service.delivery.Relays;
import dev.likes.service.model.failure.Explanations;
import dev.likes.service.model.failure.Outage;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.store.Outbox;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** The status of each destination: what waits for it in the store, and why. */
@Component
class DestinationReports {

    private final DestinationList list;
    private final Relays relays;
    private final Clock clock;

    DestinationReports(DestinationList list, Relays relays, Clock clock) {
        this.list = list;
        this.relays = relays;
        this.clock = clock;
    }

    record Findings(
            StatusReport.OutboxStatus broker,
            List<StatusReport.DestinationStatus> all,
            List<StatusReport.Problem> problems) {}

    CompletableFuture<Findings> start(Pool store, Deadline deadline) {
        return Asked.of(store.run(deadline, list::pending)).thenApply(this::findings);
    }

    private Findings findings(Asked<Map<String, DestinationList.Pending>> store) {
        Set<String> names = requireNonNullElse(store.map(Map::keySet), relays.names());
        List<StatusReport.Problem> problems = new ArrayList<>();
        for (String name : names) {
            // Any other failure of a relay is the store's.
            String detail = relays.lastFailure(name) instanceof Outage outage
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

    private StatusReport.DestinationStatus statusOf(String name, Asked<Map<String, DestinationList.Pending>> store) {
        if (store.value() == null) {
            return new StatusReport.DestinationStatus(name, null, null, store.error());
        }
        var pending = store.value().getOrDefault(name, new DestinationList.Pending(new Outbox.Depth(0, 0), null));
        Outbox.Depth depth = pending.depth();
        Throwable failure = relays.lastFailure(name);
        return new StatusReport.DestinationStatus(
                name,
                depth.messages(),
                depth.messages() == 0 ? 0 : Math.max(0, clock.millis() - depth.oldestCreatedAt()) / 1000.0,
                failure != null ? Explanations.plain(failure) : pending.lastError());
    }
}
