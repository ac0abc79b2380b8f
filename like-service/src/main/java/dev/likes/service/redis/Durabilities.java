package dev.likes.service.redis;

import dev.likes.service.model.BizType;
import dev.likes.service.model.BizType.Durability;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.redis.ServerInfo.AppendOnly;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Decides when a like is acknowledged, by whether its Redis keeps an append-only file. What is known of that holds for one
 * epoch, as a restart or a failover may bring another server.
 */
@Component
public class Durabilities {

    private static final Logger log = LoggerFactory.getLogger(Durabilities.class);

    private final Map<Partition, Seen> seen = new ConcurrentHashMap<>();
    private @Nullable AppendOnly lastLogged;

    private record Seen(long epoch, AppendOnly file) {}

    /** The durability in force for a change that Redis took in this epoch. It is never {@code AUTO}. */
    public Durability of(Partition partition, long epoch) {
        Durability wanted = partition.type().durability();
        if (wanted != Durability.AUTO) {
            return wanted;
        }
        return fileIn(partition, epoch) == AppendOnly.YES ? Durability.WRITE_BEHIND : Durability.WRITE_THROUGH;
    }

    /** The same for the epoch in which Redis was last asked. */
    public Durability of(Partition partition) {
        return of(partition, last(partition).epoch());
    }

    /** Write-through if any of its partitions is. */
    public Durability of(BizType type) {
        return type.allPartitions().stream().map(this::of).allMatch(Durability.WRITE_BEHIND::equals)
                ? Durability.WRITE_BEHIND
                : Durability.WRITE_THROUGH;
    }

    /** Whether the type asks for write-behind on a Redis that a restart would empty. */
    public boolean isAtRisk(BizType type) {
        return type.durability() == Durability.WRITE_BEHIND
                && type.allPartitions().stream()
                        .anyMatch(partition -> last(partition).file() == AppendOnly.NO);
    }

    /** The server must have been asked after the epoch had begun. */
    synchronized void note(Partition partition, long epoch, ServerInfo server) {
        AppendOnly before = fileIn(partition, epoch);
        AppendOnly file = server.appendOnly(before);
        var now = new Seen(epoch, file);
        boolean isNews = !now.equals(seen.put(partition, now)) && file != lastLogged;
        if (isNews && partition.type().durability() == Durability.AUTO) {
            lastLogged = file;
            log.info(
                    "Types with the durability auto are {}",
                    switch (file) {
                        case YES -> "write-behind, as Redis keeps an append-only file";
                        case NO ->
                            "write-through, as Redis keeps no append-only file; appendonly yes makes them faster";
                        case UNKNOWN -> "write-through, as Redis does not say whether it keeps an append-only file";
                    });
        }
    }

    private AppendOnly fileIn(Partition partition, long epoch) {
        Seen last = last(partition);
        return last.epoch() == epoch ? last.file() : AppendOnly.UNKNOWN;
    }

    private Seen last(Partition partition) {
        return seen.getOrDefault(partition, new Seen(Position.NO_EPOCH, AppendOnly.UNKNOWN));
    }
}
