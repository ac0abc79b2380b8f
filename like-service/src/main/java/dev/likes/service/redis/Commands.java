package dev.likes.service.redis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The commands that the scripts and {@link RedisCalls} send, which the Redis user must be allowed. */
final class Commands {
    private static final List<String> WRITES =
            List.of("SADD", "SREM", "XADD", "XTRIM", "ZADD", "ZREM", "ZPOPMIN", "HSET", "HDEL", "DEL", "UNLINK");

    /** Asking whether a command is allowed takes a valid number of arguments, so the reads stand by that number. */
    private static final List<List<String>> READS = List.of(
            List.of("TIME"),
            List.of("SCARD", "SMEMBERS", "ZCARD", "EXISTS", "SCAN"),
            List.of("HGET", "HMGET", "SISMEMBER", "SMISMEMBER", "ZSCORE", "ZMSCORE", "ZSCAN"),
            List.of("XRANGE", "XREVRANGE", "ZRANGE", "ZRANGEBYSCORE", "ZCOUNT"));

    private static final List<String> IN_PRELUDE = List.of("HSET", "ZADD");

    private Commands() {}

    /** What a script writes with. It checks these first, as a refusal halfway would leave half a change. */
    static Stream<String> writesIn(String script) {
        return WRITES.stream().filter(command -> IN_PRELUDE.contains(command) || script.contains("'" + command + "'"));
    }

    /** Each command's name and a number of arguments, as probe.lua takes them. */
    static List<String> all() {
        List<String> all = new ArrayList<>();
        WRITES.forEach(command -> Collections.addAll(all, command, "4"));
        for (int arguments = 0; arguments < READS.size(); arguments++) {
            for (String command : READS.get(arguments)) {
                Collections.addAll(all, command, Integer.toString(arguments));
            }
        }
        return all;
    }
}
