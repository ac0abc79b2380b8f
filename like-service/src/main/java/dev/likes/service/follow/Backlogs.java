package dev.likes.service.follow;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.likes.service.batching.Batcher;
import dev.likes.service.cache.Backlog;
import dev.likes.service.cache.Tails;
import dev.likes.service.model.Partition;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import org.springframework.stereotype.Component;

/** Keeps the unflushed changes of the partitions whose lists are being read, so that each read fetches only the newest. */
@Component
public class Backlogs {

    /** Every list looks through all of them. By default a flush starts at 20,000. */
    private static final int MOST_IN_A_PARTITION = 50_000;

    /** One that has had to make way is read from the journal again. */
    private final Cache<Partition, Backlog> latest = Caffeine.newBuilder()
            .maximumWeight(Backlog.MOST_BYTES)
            .<Partition, Backlog>weigher((partition, backlog) -> backlog.bytes())
            .expireAfterWrite(Duration.ofMinutes(1))
            .scheduler(Scheduler.systemScheduler())
            .build();

    private final Batcher<Partition, Boolean, Optional<Backlog>> reads;

    Backlogs(Tails tails) {
        this.reads = Batcher.sharing("backlog", (partition, asked) -> {
            Backlog backlog = tails.backlog(
                    partition,
                    requireNonNullElse(latest.getIfPresent(partition), Backlog.UNKNOWN),
                    MOST_IN_A_PARTITION);
            latest.put(partition, requireNonNullElse(backlog, Backlog.UNKNOWN));
            return Optional.ofNullable(backlog);
        });
    }

    /** Every change that was acknowledged before this call and may not be in the store; empty if they are too many. */
    public Future<Optional<Backlog>> request(Partition partition) {
        return reads.submit(partition.whole(), true);
    }
}
