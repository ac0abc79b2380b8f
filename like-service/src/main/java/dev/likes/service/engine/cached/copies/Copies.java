package dev.likes.service.engine.cached.copies;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.Policy;
import dev.likes.service.runtime.settings.LikeSettings;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The copies of all partitions, within {@code likes.cache.local-size}. Those that are used least make way. */
@Component
class Copies {
    /** So that a count which was corrected outside of the journal, after an edit by hand, is not kept for good. */
    private static final Duration LIFE = Duration.ofMinutes(5);

    /** An item that has taken this part of the room gets no more pages. */
    private static final int SHARE_OF_AN_ITEM = 4;

    private final Cache<Key, Copy> cache;
    private final Policy<Key, Copy> policy;
    private final long mostBytes;

    /** An item may have one copy of each kind. */
    record Key(PartitionCopies owner, Kind kind, long bizId) {}

    enum Kind {
        COUNTS_AND_PAGES,
        NEWEST_LIKERS
    }

    Copies(LikeSettings settings, MeterRegistry meters) {
        this.mostBytes = settings.cache().localSize().toBytes();
        this.cache = Caffeine.newBuilder()
                .maximumWeight(mostBytes)
                .<Key, Copy>weigher((key, copy) -> copy.bytes())
                .expireAfter(Expiry.<Key, Copy>creating((key, copy) -> LIFE))
                .executor(Runnable::run)
                .build();
        this.policy = cache.policy();
        Gauge.builder("likes.local.size", this::bytes).baseUnit("bytes").register(meters);
    }

    boolean isOn() {
        return mostBytes > 0;
    }

    boolean hasRoomToGrow(ItemCopy copy) {
        return copy.bytes() < Math.min(Integer.MAX_VALUE, mostBytes) / SHARE_OF_AN_ITEM;
    }

    /** Noting a use costs as much as finding the copy, and a sample tells as well which are used most. */
    @Nullable
    Copy get(Key key) {
        return ThreadLocalRandom.current().nextInt(8) == 0 ? cache.getIfPresent(key) : policy.getIfPresentQuietly(key);
    }

    void put(Key key, Copy copy) {
        cache.put(key, copy);
    }

    /** In one step, if there is a copy. Unlike {@link #put}, this never gives it a new life. A null drops it. */
    void update(Key key, Function<Copy, @Nullable Copy> change) {
        cache.asMap().computeIfPresent(key, (same, copy) -> change.apply(copy));
    }

    private long bytes() {
        cache.cleanUp();
        return policy.eviction().orElseThrow().weightedSize().orElseThrow();
    }
}
