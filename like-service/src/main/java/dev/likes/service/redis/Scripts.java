package dev.likes.service.redis;

import static java.util.Objects.requireNonNullElseGet;

import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.model.StoreId;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Runs scripts on a partition, and keeps track of its epoch. A partition counts as closed until this instance has
 * checked it against the store once, as Redis may hold the cache of another time.
 */
@Component
class Scripts {
    private final ServerNames servers;
    private final ActivePartitions active;
    private final String prefix;
    private final String storeId;
    private final Map<Partition, Keys> trusted = new ConcurrentHashMap<>();

    Scripts(ServerNames servers, ActivePartitions active, LikeSettings settings, StoreId storeId) {
        this.servers = servers;
        this.active = active;
        this.prefix = settings.cache().keyPrefix();
        this.storeId = storeId.value();
    }

    /** Runs in whichever epoch is open. An instance learns a new epoch from Redis, so it needs no store for that. */
    Reply run(Script script, Partition partition, Consumer<Call> fill) {
        Keys keys = requireTrusted(partition);
        try {
            return execute(script, partition, keys, fill);
        } catch (PartitionClosed closed) {
            Keys learned = requireTrusted(partition);
            if (learned.epoch() == keys.epoch()) {
                throw closed;
            }
            return execute(script, partition, learned, fill);
        }
    }

    /** Runs only in this epoch, for work that builds on an earlier call. */
    Reply runIn(long epoch, Script script, Partition partition, Consumer<Call> fill) {
        return execute(script, partition, keys(partition, epoch), fill);
    }

    Keys keys(Partition partition, long epoch) {
        Keys keys = trusted.get(partition);
        return keys != null && keys.epoch() == epoch ? keys : new Keys(prefix, partition, epoch);
    }

    String metaOf(Partition partition) {
        return requireNonNullElseGet(trusted.get(partition), () -> keys(partition, Position.NO_EPOCH))
                .meta();
    }

    Keys requireTrusted(Partition partition) {
        Keys keys = trusted.get(partition);
        if (keys == null) {
            throw closed(partition);
        }
        return keys;
    }

    void trust(Partition partition, long epoch) {
        trusted.put(partition, keys(partition, epoch));
    }

    void distrustAll() {
        trusted.clear();
    }

    private Reply execute(Script script, Partition partition, Keys keys, Consumer<Call> fill) {
        var call = new Call(storeId, keys);
        fill.accept(call);
        if (script.addsKeys()) {
            active.add(partition);
        }
        try {
            return new Reply(servers.run(script, call), keys.epoch());
        } catch (ScriptError error) {
            throw refusalFor(partition, error);
        }
    }

    private Refusal refusalFor(Partition partition, ScriptError error) {
        return switch (error.code()) {
            case "LIKES_EPOCH" -> {
                trusted.replace(partition, keys(partition, Long.parseLong(error.argument())));
                yield new PartitionClosed(partition);
            }
            case "LIKES_BACKLOG" ->
                new Refusal(
                        Reason.BACKLOG_FULL,
                        "Unflushed changes of " + partition + " have reached likes.backlog.hard-limit");
            case "LIKES_FOREIGN" ->
                new Refusal(
                        Reason.REDIS_MISCONFIGURED,
                        "The Redis keys of " + partition
                                + " belong to another store; set likes.cache.key-prefix to an unused prefix");
            default -> closed(partition);
        };
    }

    private PartitionClosed closed(Partition partition) {
        active.add(partition);
        return new PartitionClosed(partition);
    }
}
