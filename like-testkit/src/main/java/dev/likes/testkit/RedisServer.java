package dev.likes.testkit;

import static java.util.Objects.requireNonNullElse;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.sync.RedisCommands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/**
 * One Redis, with an append-only file. {@code LIKES_REDIS_SERVER} picks another: a version from conda-forge,
 * {@code valkey}, or a program's path.
 */
public final class RedisServer extends Server implements Redis {

    /** The settings that sign like-service in as a user without INFO or CONFIG, and let it start as one. */
    public static final List<String> RESTRICTED_USER = List.of(
            "spring.data.redis.username=restricted",
            "spring.data.redis.password=restricted-password",
            "likes.cache.trust-eviction-policy=true");

    private static final RedisClient CLIENT = RedisClient.create();
    private static final String OPTIONS = "--protected-mode no --repl-diskless-sync-delay 0"
            + " --user restricted on >restricted-password ~* &* +@all -@dangerous";

    private static final String VERSION = "8.8";

    private final @Nullable String chosen;
    private final List<String> role;
    private String options = "--appendonly yes " + OPTIONS;

    /** A role, such as a cluster's node, makes it a process: its peers could not reach it in a container. */
    RedisServer(Path directory, String... role) {
        this(directory, System.getenv("LIKES_REDIS_SERVER"), List.of(role));
    }

    RedisServer(Path directory, @Nullable String chosen, List<String> role) {
        super(directory, Ports.free());
        this.chosen = chosen;
        this.role = role;
    }

    static RedisServer forgetful(Path directory) {
        var redis = new RedisServer(directory);
        redis.options = OPTIONS;
        return redis;
    }

    @Override
    Runner prepare() {
        Path data = Waiting.unchecked(() -> Files.createDirectories(data()));
        if (role.isEmpty() && chosen == null && Container.isChosen()) {
            return new Container(
                    "redis:" + VERSION,
                    6379,
                    port(),
                    directory(),
                    command("redis-server", options, "--save", "", "--dir", Container.WORK + "/data"),
                    Map.of());
        }
        List<String> command = new ArrayList<>(List.of(program()));
        command.addAll(role);
        command.addAll(command("--bind", Ports.HOST + " --port " + port(), "--dir", data.toString()));
        if (!role.contains("--sentinel")) {
            command.addAll(List.of("--save", ""));
            command.addAll(List.of(options.split(" ")));
        }
        return new Child(log(), command, Map.of());
    }

    @Override
    void probe() {
        call(RedisCommands::ping);
    }

    @Override
    public Map<String, String> settings() {
        return Map.of("spring.data.redis.host", Ports.HOST, "spring.data.redis.port", Integer.toString(port()));
    }

    @Override
    public List<RedisServer> masters() {
        return List.of(this);
    }

    /** Runs commands on a connection of their own. */
    public <T> T call(Function<RedisCommands<String, String>, T> commands) {
        try (var connection = CLIENT.connect(RedisURI.builder()
                .withHost(Ports.HOST)
                .withPort(port())
                .withTimeout(Duration.ofSeconds(20))
                .build())) {
            return commands.apply(connection.sync());
        }
    }

    /** A shell's command for redis-cli, connected here. */
    public String client() {
        return "'%s' -h %s -p %s"
                .formatted(Conda.bin("redis-server", VERSION).resolve("redis-cli"), Ports.HOST, port());
    }

    /** One field of {@code INFO}. */
    public String info(String field) {
        return call(RedisCommands::info)
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .map(line -> line.substring(field.length() + 1))
                .findFirst()
                .orElse("");
    }

    /** Copies its files as they are now, for {@link #restore}. */
    public Path snapshot() {
        Path copy = directory().resolve("snapshot-" + UUID.randomUUID());
        // A rewrite of the append-only file would go on in a process of its own.
        call(redis -> redis.configSet("auto-aof-rewrite-percentage", "0"));
        Waiting.until(
                "the end of a rewrite", () -> info("aof_rewrite_in_progress").equals("0"));
        pause();
        try {
            return copy(data(), copy);
        } finally {
            resume();
        }
    }

    /** Kills it, and starts it again with the data of a snapshot. */
    public void restore(Path snapshot) {
        kill();
        Waiting.unchecked(() -> FileSystemUtils.deleteRecursively(data()));
        copy(snapshot, data());
        start();
    }

    /** Kills it, and starts it again without any file. */
    public void restartEmpty() {
        restore(Waiting.unchecked(() -> Files.createDirectory(directory().resolve("nothing-" + UUID.randomUUID()))));
    }

    private Path data() {
        return directory().resolve("data");
    }

    private static Path copy(Path from, Path to) {
        return Waiting.unchecked(() -> {
            FileSystemUtils.copyRecursively(from, to);
            return to;
        });
    }

    private String program() {
        if (chosen == null || chosen.matches("[0-9.]+")) {
            return Conda.bin("redis-server", requireNonNullElse(chosen, VERSION))
                    .resolve("redis-server")
                    .toString();
        }
        return chosen.equals("valkey")
                ? Conda.bin("valkey-server", "9.1").resolve("valkey-server").toString()
                : chosen;
    }
}
