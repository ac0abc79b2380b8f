package dev.likes.service.redis;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts Redis's error replies into an operator's words: the cause, and the cure. */
final class RedisErrors {
    private static final Pattern DENIED =
            Pattern.compile("(?:no permissions to run the|unknown command) ['`]([\\w|]+)");
    private static final Pattern DENIED_UNNAMED =
            Pattern.compile("^NOPERM|ACL failure|user executing the script can't");

    private RedisErrors() {}

    static RuntimeException translate(String error, RuntimeException failure) {
        String[] words = error.split(" ", 3);
        String argument = words.length > 1 ? words[1] : "";
        return switch (words[0]) {
            case "NOSCRIPT", "LIKES_NO_INFO", "LIKES_CLOSED", "LIKES_EPOCH", "LIKES_BACKLOG", "LIKES_FOREIGN" ->
                new ScriptError(words[0], argument);
            case "LIKES_DENIED" -> denied(argument);

            case "OOM" -> new Refusal(Reason.REDIS_FULL, "Redis has reached its maxmemory");
            case "MISCONF", "NOREPLICAS" ->
                new Refusal(
                        Reason.REDIS_READ_ONLY,
                        "Redis refuses writes: it cannot save to its disk, or has too few replicas",
                        failure);
            case "READONLY" ->
                new Refusal(
                        Reason.REDIS_UNAVAILABLE, "Redis is a replica; spring.data.redis.* must lead to the master");
            case "WRONGPASS", "NOAUTH" ->
                new Refusal(
                        Reason.REDIS_UNAVAILABLE,
                        "Redis refuses the sign-in; check spring.data.redis.username and spring.data.redis.password");
            default -> byWording(error, failure);
        };
    }

    private static Refusal byWording(String error, RuntimeException failure) {
        Matcher command = DENIED.matcher(error);
        if (command.find()) {
            return denied(command.group(1).toUpperCase(Locale.ROOT));
        }
        if (DENIED_UNNAMED.matcher(error).find()) {
            return new Refusal(
                    Reason.REDIS_MISCONFIGURED,
                    "The Redis user is denied a key or a command; allow +@all -@dangerous on the keys under likes.cache.key-prefix",
                    failure);
        }
        if (error.contains("unexpected symbol near '#'")) {
            return misconfigured(
                    "Redis is older than 7.0, so it cannot run the service's scripts; use Redis 7.0 or newer, or Valkey");
        }
        return new Refusal(Reason.REDIS_UNAVAILABLE, "Redis is not answering", failure);
    }

    private static Refusal denied(String command) {
        return misconfigured("Redis denies the command " + command + "; allow it for the service's Redis user");
    }

    private static Refusal misconfigured(String detail) {
        return new Refusal(Reason.REDIS_MISCONFIGURED, detail);
    }
}
