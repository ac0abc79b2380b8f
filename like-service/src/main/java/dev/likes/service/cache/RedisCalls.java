package dev.likes.service.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.api.async.RedisAdvancedClusterAsyncCommands;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.ReturnType;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** The one way to Redis. Whatever goes wrong there leaves as a {@link Refusal}, or as a script's own {@link ScriptError}. */
@Component
class RedisCalls {
    private static final String NO_SCRIPT = "NOSCRIPT";

    private final StringRedisTemplate redis;
    private final Reconnects reconnects;

    RedisCalls(StringRedisTemplate redis, Reconnects reconnects) {
        this.redis = redis;
        this.reconnects = reconnects;
    }

    /** Runs a script, and sends its text if the server does not have it. */
    List<?> run(Lua script, List<String> keys, List<String> args) {
        List<?> reply = runIfLoaded(script, keys, args);
        return reply != null
                ? reply
                : send(connection -> connection
                        .scriptingCommands()
                        .eval(script.text().getBytes(UTF_8), ReturnType.MULTI, keys.size(), bytes(keys, args)));
    }

    /** Runs a script, or returns null if the server does not have it. */
    @Nullable
    List<?> runIfLoaded(Lua script, List<String> keys, List<String> args) {
        try {
            return send(connection -> connection
                    .scriptingCommands()
                    .evalSha(script.sha(), ReturnType.MULTI, keys.size(), bytes(keys, args)));
        } catch (ScriptError error) {
            if (error.code().equals(NO_SCRIPT)) {
                return null;
            }
            throw error;
        }
    }

    /** Those of a hash's fields that exist. */
    Map<String, String> fields(String key, List<String> names) {
        List<String> values =
                translated(() -> redis.<String, String>opsForHash().multiGet(key, names));
        return IntStream.range(0, names.size())
                .filter(i -> values.get(i) != null)
                .boxed()
                .collect(toMap(names::get, values::get));
    }

    void deleteField(String key, String name) {
        translated(() -> redis.opsForHash().delete(key, name));
    }

    /** One section of INFO from the server that has this key; empty where that is denied. Some deny it only in scripts. */
    String info(String key, String section) {
        try {
            return translated(() -> requireNonNull(
                    redis.execute((RedisCallback<String>) connection -> info(connection, key, section))));
        } catch (Refusal refusal) {
            if (refusal.reason() == Reason.REDIS_MISCONFIGURED) {
                return "";
            }
            throw refusal;
        }
    }

    private static String info(RedisConnection connection, String key, String section) {
        if (connection.getNativeConnection() instanceof RedisAdvancedClusterAsyncCommands<?, ?> commands) {
            var cluster = commands.getStatefulConnection();
            RedisURI master = cluster.getPartitions()
                    .getMasterBySlot(SlotHash.getSlot(key))
                    .getUri();
            return cluster.getConnection(master.getHost(), master.getPort())
                    .sync()
                    .info(section);
        }
        return String.valueOf(connection.execute("INFO", section.getBytes(UTF_8)));
    }

    private List<?> send(RedisCallback<List<?>> command) {
        return translated(() -> requireNonNull(redis.execute(command)));
    }

    private <T> T translated(Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException failure) {
            String error = requireNonNullElse(
                    NestedExceptionUtils.getMostSpecificCause(failure).getMessage(), "");
            reconnects.consider(failure, error);
            throw RedisErrors.translate(error, failure);
        }
    }

    private static byte[][] bytes(List<String> keys, List<String> args) {
        byte[][] bytes = new byte[keys.size() + args.size()][];
        Arrays.setAll(bytes, i -> (i < keys.size() ? keys.get(i) : args.get(i - keys.size())).getBytes(UTF_8));
        return bytes;
    }
}
