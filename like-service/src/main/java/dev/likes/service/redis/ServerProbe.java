package dev.likes.service.redis;

import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.model.StoreId;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Asks the Redis server about itself, apart from any partition. */
@Component
public class ServerProbe {
    private static final Lua PROBE = Lua.of(Lua.file("server/probe"));
    private static final Lua ROOM = Lua.of(Lua.file("server/room"));

    private final RedisCalls redis;
    private final Durabilities durabilities;
    private final boolean trustsPolicy;
    private final String prefix;
    private final List<String> anyKey;

    ServerProbe(RedisCalls redis, Durabilities durabilities, LikeSettings settings, StoreId storeId) {
        this.durabilities = durabilities;
        this.trustsPolicy = settings.cache().trustEvictionPolicy();
        this.redis = redis;
        this.prefix = settings.cache().keyPrefix();
        this.anyKey = List.of(Keys.marks(prefix, storeId));
    }

    /** Redis's time. It throws if Redis is down or too old, denies a command that the service needs, or may evict likes. */
    public Instant check() {
        long time = new Reply(redis.run(PROBE, anyKey, Commands.all()), Position.NO_EPOCH).number();
        requireNoEviction(ServerInfo.parse(redis.info(anyKey.get(0), "memory")));
        return Instant.ofEpochMilli(time);
    }

    /** Asks the server of a partition that is in this epoch. It throws if that server may evict likes. */
    ServerInfo inspect(Partition partition, long epoch) {
        String key = metaOf(partition);
        var server = ServerInfo.parse(redis.info(key, "memory") + redis.info(key, "persistence"));
        requireNoEviction(server);
        durabilities.note(partition, epoch, server);
        return server;
    }

    /** What other calls have found, without asking. */
    public boolean isSilent() {
        return redis.isSilent();
    }

    /** Throws if Redis is full, refuses writes or is a replica. */
    public void requireWritable() {
        redis.run(ROOM, anyKey, List.of());
    }

    /** Whether the partition's server refuses writes for lack of memory, even after evicting what it may. */
    public boolean isFull(Partition partition) {
        try {
            redis.run(ROOM, List.of(metaOf(partition)), List.of());
            return false;
        } catch (Refusal refusal) {
            return refusal.reason() == Reason.REDIS_FULL;
        }
    }

    private String metaOf(Partition partition) {
        return new Keys(prefix, partition, Position.NO_EPOCH).meta();
    }

    /** A page that Redis has evicted looks like one that was never loaded, so its unflushed likes would count twice. */
    private void requireNoEviction(ServerInfo server) {
        if (server.mayEvictLikes()) {
            throw new Refusal(
                    Reason.REDIS_MISCONFIGURED,
                    "Redis may evict unflushed likes; set its maxmemory-policy to noeviction or a volatile-* policy");
        }
        if (!server.showsPolicy() && !trustsPolicy) {
            throw new Refusal(
                    Reason.REDIS_MISCONFIGURED,
                    "Redis does not show its maxmemory-policy, so it may evict unflushed likes; allow INFO with"
                            + " ACL SETUSER <user> +info, or make sure of noeviction or a volatile-* policy and set"
                            + " likes.cache.trust-eviction-policy=true");
        }
    }
}
