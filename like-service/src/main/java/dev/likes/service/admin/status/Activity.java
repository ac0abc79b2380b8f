package dev.likes.service.admin.status;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.Journal;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.BizTypes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** The last ten minutes of changes for each type, sampled from Redis's counters, so that it covers every instance. */
@Component
class Activity {

    private static final Duration PERIOD = Duration.ofSeconds(5);
    private static final int PERIODS_KEPT = 120;

    private final BizTypes types;
    private final Journal journal;
    private final Map<Partition, Long> lastSeen = new HashMap<>();
    private final Map<String, List<Long>> recent = new ConcurrentHashMap<>();
    private final Pools pools;

    Activity(BizTypes types, Journal journal, Pools pools) {
        this.pools = pools;
        this.types = types;
        this.journal = journal;
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        pools.chores().nowAndEvery(PERIOD, () -> types.configured().forEach(this::sample));
    }

    List<Long> recent(BizType type) {
        return recent.getOrDefault(type.name(), List.of());
    }

    private void sample(BizType type) {
        List<Long> samples = new ArrayList<>(recent(type));
        samples.add(type.allPartitions().stream()
                .mapToLong(this::changesSinceLastSample)
                .sum());
        recent.put(
                type.name(), List.copyOf(samples.subList(Math.max(0, samples.size() - PERIODS_KEPT), samples.size())));
    }

    private long changesSinceLastSample(Partition partition) {
        try {
            long accepted = journal.accepted(partition);
            long before = requireNonNullElse(lastSeen.put(partition, accepted), accepted);
            // A new epoch counts from zero.
            return accepted >= before ? accepted - before : accepted;
        } catch (Refusal down) {
            return 0;
        }
    }
}
