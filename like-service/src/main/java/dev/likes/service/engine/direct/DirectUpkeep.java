package dev.likes.service.engine.direct;

import dev.likes.service.engine.Upkeep;
import dev.likes.service.ledger.LateCounts;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Ticker;
import dev.likes.service.store.BizTypes;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * The start, the timers and the stop without Redis. The timers announce counts even where xxl-job does, as a pass with nothing
 * to announce is cheap.
 */
@Component
class DirectUpkeep implements Upkeep {

    private static final Duration BETWEEN_EXPIRIES = Duration.ofMinutes(5);

    private final Presence presence;
    private final Commits commits;
    private final LateCounts lateCounts;
    private final RememberedClicks clicks;
    private final BizTypes types;
    private final LikeSettings settings;
    private final FailureLog failures =
            new FailureLog(LoggerFactory.getLogger(DirectUpkeep.class), "Announcing counts and clearing clicks away");

    DirectUpkeep(
            Presence presence,
            Commits commits,
            LateCounts lateCounts,
            RememberedClicks clicks,
            BizTypes types,
            LikeSettings settings) {
        this.presence = presence;
        this.commits = commits;
        this.lateCounts = lateCounts;
        this.clicks = clicks;
        this.types = types;
        this.settings = settings;
    }

    @Override
    public void join() {
        presence.join();
    }

    @Override
    public boolean isMember() {
        return presence.isMember();
    }

    @Override
    public void beat() {
        presence.beat();
    }

    @Override
    public @Nullable Refusal refusal() {
        return presence.refusal();
    }

    @Override
    public void recover(List<Partition> partitions) {
        partitions.forEach(commits::settle);
    }

    @Override
    public void runOn(Ticker ticker) {
        Map<Integer, Duration> own = new HashMap<>();
        types.configured()
                .forEach(type ->
                        own.compute(type.id(), (id, none) -> settings.of(type).flushInterval()));
        Duration usual = settings.flush().interval();
        Stream.concat(Stream.of(usual), own.values().stream())
                .distinct()
                .forEach(interval -> ticker.every(
                        interval,
                        () -> forStored(interval, type -> {
                            if (own.getOrDefault(type.id(), usual).equals(interval)) {
                                lateCounts.announce(type);
                            }
                        })));
        ticker.every(BETWEEN_EXPIRIES, () -> forStored("clicks", clicks::expire));
    }

    /** Nothing that it has taken needs a last flush. */
    @Override
    public boolean wasUsed() {
        return false;
    }

    @Override
    public void leave() {
        presence.leave();
    }

    private void forStored(Object chore, Consumer<BizType> work) {
        failures.attempt(
                chore,
                () -> types.storedSoon()
                        .forEach(type -> failures.attempt(List.of(chore, type.id()), () -> work.accept(type))));
    }
}
