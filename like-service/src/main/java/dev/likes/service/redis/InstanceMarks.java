package dev.likes.service.redis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.RedisPlace;
import dev.likes.service.model.StoreId;
import dev.likes.service.runtime.settings.LikeSettings;
import java.util.List;
import java.util.Map;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.stereotype.Component;

/** Each running instance's latest beat, in Redis. An instance that can see another's mark shares its Redis and key prefix. */
@Component
public class InstanceMarks {
    private static final Lua MARK = Lua.of(Lua.file("server/mark"));

    private final RedisCalls redis;
    private final String key;
    private final RedisPlace place;

    InstanceMarks(RedisCalls redis, LettuceConnectionFactory connections, LikeSettings settings, StoreId storeId) {
        this.redis = redis;
        this.key = Keys.marks(settings.cache().keyPrefix(), storeId);
        this.place = new RedisPlace(
                addressOf(connections),
                connections.getDatabase(),
                settings.cache().keyPrefix());
    }

    /** Where this instance's settings say that its keys are. */
    public RedisPlace place() {
        return place;
    }

    /** Returns whether the instance's last mark was still there. */
    public boolean set(String instance, long beat) {
        return redis.run(MARK, List.of(key), List.of(instance, Long.toString(beat)))
                .get(0)
                .equals(0L);
    }

    /** The marks of those instances that have one. */
    public Map<String, Long> of(List<String> instances) {
        return instances.isEmpty()
                ? Map.of()
                : redis.fields(key, instances).entrySet().stream()
                        .collect(toMap(Map.Entry::getKey, mark -> Long.valueOf(mark.getValue())));
    }

    public void remove(String instance) {
        redis.deleteField(key, instance);
    }

    private static String addressOf(LettuceConnectionFactory connections) {
        var cluster = connections.getClusterConfiguration();
        var sentinel = connections.getSentinelConfiguration();
        if (cluster != null) {
            return "cluster "
                    + cluster.getClusterNodes().stream()
                            .map(Object::toString)
                            .sorted()
                            .findFirst()
                            .orElseThrow();
        }
        return sentinel != null
                ? "sentinel master " + requireNonNull(sentinel.getMaster()).getName()
                : connections.getHostName() + ":" + connections.getPort();
    }
}
