package dev.likes.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** The servers under one directory. Each starts when it is first asked for, and all stop together, the last first. */
public final class Servers implements AutoCloseable {

    private static @Nullable Servers shared;

    private final Path directory;
    private final Map<String, AutoCloseable> started = new LinkedHashMap<>();
    private boolean closed;

    /** The data stays in the directory after they stop. */
    public Servers(Path directory) {
        this.directory = directory;
    }

    /** Servers for everything in this JVM, which stop and lose their data when it ends. */
    public static synchronized Servers shared() {
        if (shared == null) {
            var servers = new Servers(Waiting.unchecked(() -> Files.createTempDirectory("like-servers-")));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                servers.close();
                FileSystemUtils.deleteRecursively(servers.directory.toFile());
            }));
            shared = servers;
        }
        return shared;
    }

    /** One Redis; or, with {@code LIKES_REDIS_MODE=cluster}, a cluster. */
    public Redis redis() {
        return "cluster".equals(System.getenv("LIKES_REDIS_MODE")) ? redisCluster() : redisServer();
    }

    public RedisServer redisServer() {
        return server("redis", RedisServer.class, RedisServer::new);
    }

    /** One more Redis, of a version that conda-forge has, such as 6.2. */
    public RedisServer redisOfVersion(String version) {
        return server("redis-" + version, RedisServer.class, home -> new RedisServer(home, version, List.of()));
    }

    /** A Redis that has nothing to do with the first. */
    public RedisServer secondRedis() {
        return server("redis-second", RedisServer.class, RedisServer::new);
    }

    /** A Redis as it is installed, which keeps no append-only file. */
    public RedisServer forgetfulRedis() {
        return server("redis-forgetful", RedisServer.class, RedisServer::forgetful);
    }

    /** A new nginx, whose one server block has these directives. */
    public Nginx nginx(String locations) {
        return server("nginx-" + UUID.randomUUID(), Nginx.class, home -> new Nginx(home, locations));
    }

    public Geckodriver geckodriver() {
        return server("geckodriver", Geckodriver.class, Geckodriver::new);
    }

    public PgBouncer pgBouncer() {
        PostgresServer behind = postgresql();
        return server("pgbouncer", PgBouncer.class, home -> new PgBouncer(home, behind));
    }

    public RedisCluster redisCluster() {
        return once("redis-cluster", RedisCluster.class, RedisCluster::new);
    }

    public RedisSentinels redisSentinels() {
        return once("redis-sentinels", RedisSentinels.class, RedisSentinels::new);
    }

    public MySqlServer mysql() {
        return server("mysql", MySqlServer.class, MySqlServer::new);
    }

    public PostgresServer postgresql() {
        return server("postgresql", PostgresServer.class, PostgresServer::new);
    }

    public MongoServer mongo() {
        return server("mongodb", MongoServer.class, home -> new MongoServer(home, true));
    }

    public MongoServer standaloneMongo() {
        return server("mongodb-standalone", MongoServer.class, home -> new MongoServer(home, false));
    }

    /** Whether this machine has a way to run servers. */
    public static boolean canRun() {
        return System.getenv("LIKES_SERVERS") != null || Child.isOnPath("micromamba") || Child.isOnPath("docker");
    }

    public SqliteFolder sqlite() {
        return new SqliteFolder(directory.resolve("sqlite"));
    }

    public RabbitServer rabbit() {
        return server("rabbitmq", RabbitServer.class, RabbitServer::new);
    }

    /** The server for a value of {@code likes.store}. */
    public StoreServer store(String kind) {
        return switch (kind) {
            case "mysql" -> mysql();
            case "postgresql" -> postgresql();
            case "mongodb" -> mongo();
            case "sharded-mongodb" -> server(kind, ShardedMongo.class, ShardedMongo::new);
            case "sqlite" -> sqlite();
            default ->
                throw new IllegalArgumentException("The store is mysql, postgresql, mongodb or sqlite, not " + kind);
        };
    }

    /** The same, in a form whose primary can be replaced. */
    public SwitchableStore switchableStore(String kind) {
        return switch (kind) {
            case "mysql" -> once("mysql-pair", MySqlPair.class, MySqlPair::new);
            case "postgresql" ->
                once("postgresql-pair", SqlPair.class, home -> new SqlPair(home, PostgresServer::lean));
            default -> (SwitchableStore) store(kind);
        };
    }

    /** Starts a packaged application, which stops with the servers. */
    public Application application(
            String name, Path jar, int port, Map<String, String> settings, String... jvmOptions) {
        return server(name, Application.class, home -> new Application(home, jar, port, settings, List.of(jvmOptions)));
    }

    @Override
    public synchronized void close() {
        closed = true;
        List<AutoCloseable> all = new ArrayList<>(started.values());
        Collections.reverse(all);
        all.forEach(server -> Waiting.unchecked(() -> {
            server.close();
            return server;
        }));
        started.clear();
    }

    /** It is listed before it starts, so that closing also ends one that is still starting. */
    private <T extends Server> T server(String name, Class<T> kind, Function<Path, T> create) {
        boolean isNew = !has(name);
        T server = once(name, kind, create);
        if (isNew) {
            server.start();
        }
        return server;
    }

    private synchronized boolean has(String name) {
        return started.containsKey(name);
    }

    private synchronized <T extends AutoCloseable> T once(String name, Class<T> kind, Function<Path, T> create) {
        if (closed) {
            throw new IllegalStateException("The servers have been stopped");
        }
        return kind.cast(started.computeIfAbsent(name, key -> create.apply(directory.resolve(name))));
    }
}
