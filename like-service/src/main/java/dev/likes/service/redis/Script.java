package dev.likes.service.redis;

import static java.util.stream.Collectors.joining;

import dev.likes.service.model.Page;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The scripts that work on one partition. Each is its file in {@code resources/lua}, behind the shared prelude. */
enum Script {
    WRITE(Flags.REFUSED_WHEN_FULL, "parts/installing", "parts/writing", "parts/ruling"),
    SPLIT(Flags.REFUSED_WHEN_FULL),
    STAMP(Flags.REFUSED_WHEN_FULL),
    INSTALL(Flags.REFUSED_WHEN_FULL, "parts/installing"),
    STATUS(Flags.READ_ONLY),
    STATUS_FROM_ROOT(Flags.READ_ONLY),
    INSPECT(Flags.READ_ONLY),
    TOP(Flags.READ_ONLY),
    SETTLED(Flags.READ_ONLY),
    RESIDENTS(Flags.READ_ONLY),
    MEMBERS(Flags.READ_ONLY),
    JOURNAL(Flags.READ_ONLY),
    FOLLOW(Flags.READ_ONLY),

    CLICKED(Flags.READ_ONLY),
    WATCH(Flags.RUNS_WHEN_FULL),
    RENEW(Flags.RUNS_WHEN_FULL),
    CLOSE(Flags.RUNS_WHEN_FULL),
    TRIM(Flags.RUNS_WHEN_FULL),
    OPEN(Flags.RUNS_WHEN_FULL),
    SCHEDULED(Flags.RUNS_WHEN_FULL),
    CANDIDATES(Flags.RUNS_WHEN_FULL),
    EVICT(Flags.RUNS_WHEN_FULL),
    OLD_KEYS(Flags.RUNS_WHEN_FULL);

    private final Flags flags;

    private final String body;

    /** {@code parts} are the files that its own follows. */
    Script(Flags flags, String... parts) {
        this.body = Stream.concat(
                        Stream.of(parts),
                        Stream.of(name().toLowerCase(Locale.ROOT).replace('_', '-')))
                .map(Lua::file)
                .collect(joining());
        this.flags = flags;
    }

    /** Every script, for a server that names itself through INFO, or for the one with this name. */
    static Map<Script, Lua> all(@Nullable String serverName) {
        Map<Script, Lua> all = new EnumMap<>(Script.class);
        for (Script script : values()) {
            all.put(script, script.lua(serverName));
        }
        return all;
    }

    boolean addsKeys() {
        return flags == Flags.REFUSED_WHEN_FULL || this == OPEN;
    }

    private Lua lua(@Nullable String serverName) {

        // Without INFO, a script tells a replica by trying a write, which no-writes would forbid.
        String shebang = serverName != null && flags == Flags.READ_ONLY ? "" : flags.shebang;
        return Lua.of(String.join("\n", shebang, constants(serverName), Lua.file("parts/prelude"), body));
    }

    private String constants(@Nullable String serverName) {
        Map<String, Object> constants = new LinkedHashMap<>();
        constants.put("LEAF", quoted(Keys.LEAF));
        constants.put("BRANCH", quoted(Keys.BRANCH));
        constants.put("PAGE_SIZE", Page.MAX_USERS + 1);
        constants.put("MAX_DEPTH", Page.MAX_DEPTH);
        constants.put("MOST_CLICKS", Clicks.MOST_OF_A_TYPE);
        Answer.KINDS.forEach(kind -> constants.put(kind.name(), Answer.KINDS.indexOf(kind)));
        constants.put("SERVER_NAME", serverName == null ? "false" : quoted(serverName));
        constants.put(
                "WRITES",
                flags == Flags.READ_ONLY
                        ? "{}"
                        : Commands.writesIn(body).map(Script::quoted).collect(joining(", ", "{", "}")));
        return constants.entrySet().stream()
                .map(constant -> "local " + constant.getKey() + " = " + constant.getValue())
                .collect(joining("\n"));
    }

    private static String quoted(String text) {
        return "'" + text + "'";
    }

    /** With a shebang, a full Redis refuses a script before it starts rather than halfway through. */
    private enum Flags {
        REFUSED_WHEN_FULL("#!lua"),
        READ_ONLY("#!lua flags=no-writes"),
        RUNS_WHEN_FULL("#!lua flags=allow-oom");

        private final String shebang;

        Flags(String shebang) {
            this.shebang = shebang;
        }
    }
}
