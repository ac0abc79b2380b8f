package dev.likes.service.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.springframework.core.io.ClassPathResource;

/** The Lua scripts. Each is its file in {@code resources/lua}, behind the shared prelude. */
enum Script {
    WRITE(Flags.REFUSED_WHEN_FULL),
    SPLIT(Flags.REFUSED_WHEN_FULL),
    STAMP(Flags.REFUSED_WHEN_FULL),
    INSTALL(Flags.REFUSED_WHEN_FULL),
    GLANCE(Flags.READ_ONLY),
    READ(Flags.READ_ONLY),
    INSPECT(Flags.READ_ONLY),
    TOP(Flags.READ_ONLY),
    SETTLED(Flags.READ_ONLY),
    RESIDENTS(Flags.READ_ONLY),
    MEMBERS(Flags.READ_ONLY),
    JOURNAL(Flags.READ_ONLY),
    CLOSE(Flags.RUNS_WHEN_FULL),
    TRIM(Flags.RUNS_WHEN_FULL),
    OPEN(Flags.RUNS_WHEN_FULL),
    SCHEDULED(Flags.RUNS_WHEN_FULL),
    CANDIDATES(Flags.RUNS_WHEN_FULL),
    EVICT(Flags.RUNS_WHEN_FULL),
    LITTER(Flags.RUNS_WHEN_FULL);

    private final Flags flags;

    Script(Flags flags) {
        this.flags = flags;
    }

    String source() {
        return flags.shebang + "\n" + file("prelude") + file(name().toLowerCase(Locale.ROOT));
    }

    private static String file(String name) {
        try {
            return new ClassPathResource("lua/" + name + ".lua").getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
