package dev.likes.service.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import io.lettuce.core.KeyValue;
import io.lettuce.core.LettuceFutures;
import io.lettuce.core.Range;
import io.lettuce.core.RedisCommandTimeoutException;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.api.async.RedisAdvancedClusterAsyncCommands;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/** The one way to Redis. Whatever goes wrong there leaves as a {@link Refusal}, or as a script's own {@link ScriptError}. */
@Component
class RedisCalls {

    private static final String NO_SCRIPT = "NOSCRIPT";

    private final RedisConnection connection;
    private volatile boolean silent;

    RedisCalls(RedisConnection connection) {
        this.connection = connection;
    }

    /** Runs a script, and sends its text if the server does not have it. */
    List<?> run(Lua script, List<String> keys, List<String> args) {
        List<?> reply = runIfLoaded(script, keys, args);
        return reply != null
                ? reply
                : send(redis -> redis.<List<?>>eval(script.text(), ScriptOutputType.MULTI, bytes(keys), bytes(args)));
    }

    /** Runs a script, or returns null if the server does not have it. */
    @Nullable
    List<?> runIfLoaded(Lua script, List<String> keys, List<String> args) {
        try {
            return send(
                    redis -> redis.<List<?>>evalsha(script.sha(), ScriptOutputType.MULTI, bytes(keys), bytes(args)));
        } catch (ScriptError error) {
            if (error.code().equals(NO_SCRIPT)) {
                return null;
            }
            throw error;
        }
    }

    /** Those of a hash's fields that exist. */
    Map<String, String> fields(String key, List<String> names) {
        return send(redis -> redis.hmget(key.getBytes(UTF_8), bytes(names))).stream()
                .filter(KeyValue::hasValue)
                .collect(toMap(
                        field -> new String(field.getKey(), UTF_8), field -> new String(field.getValue(), UTF_8)));
    }

    /** The same for many hashes, all sent before the first is answered. A field that does not exist is null. */
    List<List<@Nullable String>> fields(List<String> keys, List<String> names) {
        var commands = translated(() -> keys.stream()
                .map(key -> connection.commands().hmget(key.getBytes(UTF_8), bytes(names)))
                .toList());
        return commands.stream()
                .map(sent -> send(redis -> sent).stream()
                        .<@Nullable String>map(field -> field.hasValue() ? new String(field.getValue(), UTF_8) : null)
                        .toList())
                .toList();
    }

    /** The members of a ZSet whose score is higher than this. */
    List<String> above(String key, long score) {
        Range<Long> higher = Range.from(Range.Boundary.excluding(score), Range.Boundary.unbounded());
        return send(redis -> redis.zrangebyscore(key.getBytes(UTF_8), higher)).stream()
                .map(member -> new String(member, UTF_8))
                .toList();
    }

    void deleteField(String key, String name) {
        send(redis -> redis.hdel(key.getBytes(UTF_8), name.getBytes(UTF_8)));
    }

    /** One section of INFO from the server that has this key; empty where that is denied. Some deny it only in scripts. */
    String info(String key, String section) {
        try {
            return send(redis -> serverOf(key, redis).info(section));
        } catch (Refusal refusal) {
            if (refusal.reason() == Reason.REDIS_MISCONFIGURED) {
                return "";
            }
            throw refusal;
        }
    }

    /** Whether the last call to end got no answer in time. */
    boolean isSilent() {
        return silent;
    }

    @SuppressWarnings("deprecation") // Spring hands out only the commands
    private static RedisClusterAsyncCommands<?, ?> serverOf(String key, RedisClusterAsyncCommands<?, ?> redis) {
        if (!(redis instanceof RedisAdvancedClusterAsyncCommands<?, ?> cluster)) {
            return redis;
        }
        RedisURI master = cluster.getStatefulConnection()
                .getPartitions()
                .getMasterBySlot(SlotHash.getSlot(key))
                .getUri();
        return cluster.getConnection(master.getHost(), master.getPort());
    }

    private <T> T send(Function<RedisClusterAsyncCommands<byte[], byte[]>, RedisFuture<T>> command) {
        return translated(() -> LettuceFutures.awaitOrCancel(
                command.apply(connection.commands()), connection.timeout().toNanos(), TimeUnit.NANOSECONDS));
    }

    private <T> T translated(Supplier<T> call) {
        try {
            T reply = call.get();
            silent = false;
            return reply;
        } catch (RuntimeException failure) {
            String error = requireNonNullElse(
                    NestedExceptionUtils.getMostSpecificCause(failure).getMessage(), "");
            if (failure instanceof RedisCommandTimeoutException || error.startsWith("READONLY")) {
                silent = failure instanceof RedisCommandTimeoutException;
                connection.suspectWrongServer();
            }
            throw RedisErrors.translate(error, failure);
        }
    }

    private static byte[][] bytes(List<String> texts) {
        byte[][] bytes = new byte[texts.size()][];
        Arrays.setAll(bytes, i -> texts.get(i).getBytes(UTF_8));
        return bytes;
    }
}
