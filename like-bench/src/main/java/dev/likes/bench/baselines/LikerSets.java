package dev.likes.bench.baselines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.StringRedisTemplate;

/** One Redis Set of user ids for each item. */
final class LikerSets {

    private final StringRedisTemplate redis;
    private final String prefix;

    LikerSets(StringRedisTemplate redis, String prefix) {
        this.redis = redis;
        this.prefix = prefix;
    }

    boolean add(long bizId, long userId) {
        return requireNonNull(redis.opsForSet().add(prefix + bizId, Long.toString(userId))) == 1;
    }

    long size(long bizId) {
        return requireNonNull(redis.opsForSet().size(prefix + bizId));
    }

    @SuppressWarnings("NullAway") // Spring wants null from the callback of a pipeline, though its type forbids it.
    List<String> likedOf(List<Long> bizIds, long userId) {
        byte[] user = Long.toString(userId).getBytes(UTF_8);
        List<Object> members = redis.executePipelined((RedisCallback<Object>) connection -> {
            bizIds.forEach(bizId -> connection.setCommands().sIsMember((prefix + bizId).getBytes(UTF_8), user));
            return null;
        });
        return IntStream.range(0, bizIds.size())
                .filter(i -> members.get(i).equals(true))
                .mapToObj(i -> bizIds.get(i).toString())
                .toList();
    }
}
