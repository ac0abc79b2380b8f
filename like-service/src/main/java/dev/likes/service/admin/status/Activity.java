package dev.likes.service.admin.status;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.engine.EngineFigures;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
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

/** The last ten minutes of changes for each type, sampled from the engine's counters, so that it covers every instance. */
@Component
class Activity {

    private static final Duration PERIOD = Duration.ofSeconds(5);
    private static final int PERIODS_KEPT = 120;

    private final BizTypes types;
    private final EngineFigures engine;
    private final Map<Partition, Long> lastSeen = new HashMap<>();
    private final Map<String, List<Long>> recent = new ConcurrentHashMap<>();
    private final Pools pools;

    Activity(BizTypes types, EngineFigures engine, Pools pools) {
        this.pools = pools;
        this.types = types;
        this.engine = engine;
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        pools.chores().nowAndEvery(PERIOD, this::sample);
    }

    List<Long> recent(BizType type) {
        return recent.getOrDefault(type.name(), List.of());
    }

    private void sample() {
        Map<String, Long> changes = new HashMap<>();
        engine.changesTaken(types.configuredPartitions()).forEach((partition, taken) -> {
            long before = requireNonNullElse(lastSeen.put(partition, taken), taken);
            // A new epoch counts from zero.
            changes.merge(partition.type().name(), taken >= before ? taken - before : taken, Long::sum);
        });
        for (BizType type : types.configured()) {
            List<Long> samples = new ArrayList<>(recent(type));
            samples.add(changes.getOrDefault(type.name(), 0L));
            recent.put(
                    type.name(),
                    List.copyOf(samples.subList(Math.max(0, samples.size() - PERIODS_KEPT), samples.size())));
        }
    }
}
