package dev.likes.service.redis;

import static java.util.stream.Collectors.toMap;

import java.util.Map;

/** What one Redis server's {@code INFO} says of its memory and its disk. It has no fields where {@code INFO} is denied. */
record ServerInfo(Map<String, String> fields) {

    private static final double NEARLY_FULL = 0.9;

    /** Whether the server keeps an append-only file. */
    enum AppendOnly {
        YES,
        NO,
        UNKNOWN
    }

    static ServerInfo parse(String text) {
        return new ServerInfo(text.lines()
                .map(line -> line.split(":", 2))
                .filter(field -> field.length == 2)
                .collect(toMap(field -> field[0], field -> field[1], (first, again) -> first)));
    }

    boolean showsPolicy() {
        return fields.containsKey("maxmemory_policy");
    }

    /** The service's keys have no TTL, so only the allkeys policies touch them. A hosted Redis may hide its limit. */
    boolean mayEvictLikes() {
        return fields.getOrDefault("maxmemory_policy", "").startsWith("allkeys")
                && !"0".equals(fields.get("maxmemory"));
    }

    boolean isNearlyFull() {
        return number("maxmemory") > 0 && number("used_memory") >= NEARLY_FULL * number("maxmemory");
    }

    /** A file that has just been switched on holds nothing until its first rewrite has ended. */
    AppendOnly appendOnly(AppendOnly before) {
        if (!fields.containsKey("aof_enabled")) {
            return AppendOnly.UNKNOWN;
        }
        boolean rewriting = number("aof_rewrite_in_progress") + number("aof_rewrite_scheduled") > 0;
        return number("aof_enabled") == 1 && (before == AppendOnly.YES || !rewriting) ? AppendOnly.YES : AppendOnly.NO;
    }

    private long number(String field) {
        return Long.parseLong(fields.getOrDefault(field, "0"));
    }
}
