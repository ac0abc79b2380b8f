package dev.likes.service.redis;

import static java.util.Objects.requireNonNull;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Runs each script so that it knows which Redis process it is on. As a rule the script asks INFO.
 *
 * <p>Where INFO is denied, this relies on Redis neither saving nor replicating scripts. A process gets a random name,
 * and a <em>witness</em>: an empty script with that name in it, sent once. The partition's scripts then have the name
 * in their text, and their text is only ever sent to a process that has the witness. After a restart or a failover the
 * witness is gone, the name changes, and the partition is recovered.
 */
@Component
class ServerNames {
    private static final Pattern NAME = Pattern.compile("[0-9a-f]{40}");

    private final RedisCalls redis;
    private final Map<Script, Lua> askingInfo = Script.all(null);
    private final Map<String, Named> byMetaKey = new ConcurrentHashMap<>();
    private final SecureRandom random = new SecureRandom();

    ServerNames(RedisCalls redis) {
        this.redis = redis;
    }

    private record Named(String name, Map<Script, Lua> scripts) {
        Named(String name) {
            this(name, Script.all(name));
        }

        Lua lua(Script script) {
            return requireNonNull(scripts.get(script));
        }
    }

    List<?> run(Script script, Call call) {
        String meta = call.names().meta();
        Named known = byMetaKey.get(meta);
        List<?> reply = known == null
                ? runAskingInfo(script, call)
                : redis.runIfLoaded(known.lua(script), call.keys(), call.args());
        if (reply != null) {
            return reply;
        }
        Named named = resolve(meta);
        reply = redis.run(named.lua(script), call.keys(), call.args());
        if (!isWitnessed(meta, named.name())) {
            // The text may have reached the next process. A recovery under a new name makes it harmless.
            throw new ScriptError("LIKES_CLOSED", "partition");
        }
        return reply;
    }

    /** Before a recovery: takes the name under which another instance may have closed the partition. */
    void refresh(Keys keys) {
        if (byMetaKey.containsKey(keys.meta())) {
            resolve(keys.meta());
        }
    }

    /** After a close: lets instances without INFO accept the name that INFO gave this one. */
    void share(Keys keys, String name) {
        if (!byMetaKey.containsKey(keys.meta())) {
            leaveWitness(keys.meta(), name);
        }
    }

    private @Nullable List<?> runAskingInfo(Script script, Call call) {
        try {
            return redis.run(requireNonNull(askingInfo.get(script)), call.keys(), call.args());
        } catch (ScriptError error) {
            if (error.code().equals("LIKES_NO_INFO")) {
                return null;
            }
            throw error;
        }
    }

    private Named resolve(String meta) {
        String saved = redis.fields(meta, List.of("replid")).get("replid");
        if (saved == null || !NAME.matcher(saved).matches() || !isWitnessed(meta, saved)) {
            return rename(meta);
        }
        Named named = byMetaKey.values().stream()
                .filter(known -> known.name().equals(saved))
                .findAny()
                .orElseGet(() -> new Named(saved));
        byMetaKey.put(meta, named);
        return named;
    }

    /** Partitions on one process share its name, so that it holds each script once. */
    private synchronized Named rename(String meta) {
        Named named = byMetaKey.values().stream()
                .distinct()
                .filter(known -> isWitnessed(meta, known.name()))
                .findAny()
                .orElseGet(() -> {
                    byte[] bytes = new byte[20];
                    random.nextBytes(bytes);
                    String name = HexFormat.of().formatHex(bytes);
                    leaveWitness(meta, name);
                    return new Named(name);
                });
        byMetaKey.put(meta, named);
        return named;
    }

    private boolean isWitnessed(String meta, String name) {
        return redis.runIfLoaded(witness(name), List.of(meta), List.of()) != null;
    }

    private void leaveWitness(String meta, String name) {
        redis.run(witness(name), List.of(meta), List.of());
    }

    private static Lua witness(String name) {
        return Lua.of("return {} -- " + name);
    }
}
