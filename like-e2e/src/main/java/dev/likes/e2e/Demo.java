package dev.likes.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.testkit.Application;
import dev.likes.testkit.Ports;
import dev.likes.testkit.Servers;
import dev.likes.testkit.StoreServer;
import dev.likes.testkit.Waiting;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Runs the servers, like-service and business-demo on loopback until Ctrl-C.")
final class Demo implements Callable<Integer> {

    private static final String SERVICE_TOKEN = "demo-service-token";
    private static final String ADMIN_TOKEN = "demo-admin-token";
    private static final String JWT_SECRET = "demo-jwt-secret-not-for-production";
    private static final String WEBHOOK_SECRET =
            "whsec_" + Base64.getEncoder().encodeToString("demo-secret-not-for-production".getBytes(UTF_8));
    private static final int FLUSH_SECONDS = 3;

    private static final String[] JVM = {"-Xmx384m", "-XX:TieredStopAtLevel=1"};

    @Option(names = "--service-port", description = "like-service's port.")
    private int servicePort = 8080;

    @Option(names = "--demo-port", description = "business-demo's port.")
    private int demoPort = 8081;

    @Option(names = "--data", description = "Where the servers keep their data and logs.")
    private Path data = Path.of(System.getProperty("likes.root", "."), ".demo");

    @Option(names = "--store", description = "Where like-service keeps the likes: mysql, postgresql or mongodb.")
    private String store = "mysql";

    @Option(
            names = "--embedded",
            description =
                    "Starts no servers: SQLite, and a webhook for the counts. So it is without micromamba or Docker.")
    private boolean embedded;

    private volatile boolean stopping;

    @Override
    public Integer call() throws IOException {
        if (!Set.of("mysql", "postgresql", "mongodb").contains(store)) {
            throw new IllegalArgumentException("--store is mysql, postgresql or mongodb, not " + store);
        }
        requireFree(servicePort, "--service-port");
        requireFree(demoPort, "--demo-port");
        data = Files.createDirectories(data).toAbsolutePath();
        try (var lock = FileChannel.open(data.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                throw new IllegalStateException(
                        "Another demo is using " + data + "; stop it, or choose another directory with --data");
            }
            var servers = new Servers(data);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                stopping = true;
                System.out.println("\nStopping...");
                servers.close();
                System.out.println("Stopped. The likes stay in " + data + "; delete it to start afresh.");
            }));
            return run(servers);
        }
    }

    private int run(Servers servers) {
        Map<String, String> service = new TreeMap<>();
        Map<String, String> site = new TreeMap<>();
        if (embedded || !Servers.canRun()) {
            embed(service, site);
        } else {
            startServers(servers, service, site);
        }
        service.putAll(Map.of(
                "likes.types.comment.durability",
                "write-through",
                "likes.types.comment.events",
                "per-change",
                "likes.flush.interval",
                FLUSH_SECONDS + "s",
                "likes.auth.service-tokens",
                SERVICE_TOKEN,
                "likes.auth.admin-token",
                ADMIN_TOKEN,
                "likes.auth.jwt.secret",
                JWT_SECRET,
                "likes.cors.allowed-origins",
                "http://127.0.0.1:" + demoPort + ",http://localhost:" + demoPort));
        service.putAll(Map.of(
                "likes.types.article.reactions", "heart,clap,idea,laugh",
                "likes.types.article.exclusive", "false",
                "likes.types.article.ranking-windows", "24h,7d",
                "likes.types.comment.reactions", "up,down"));

        site.putAll(Map.of(
                "likes.client.url",
                "lb://like-service",
                "spring.cloud.discovery.client.simple.instances.like-service[0].uri",
                "http://127.0.0.1:" + servicePort,
                "demo.browser-url",
                "http://127.0.0.1:" + servicePort,
                "likes.client.token",
                SERVICE_TOKEN,
                "demo.jwt-secret",
                JWT_SECRET));

        // The site goes first and stops last: its queues must be there for the first count and the last.
        Application demo = step(
                "business-demo",
                () -> servers.application("business-demo", Application.jarOf("business-demo"), demoPort, site, JVM));
        Application likes = step(
                "like-service",
                () -> servers.application(
                        "like-service", Application.jarOf("like-service"), servicePort, service, JVM));
        SampleLikes.addThrough(likes.http().with("X-Admin-Token", ADMIN_TOKEN));
        printGuide(likes.url(), demo.url());

        while (stopping || (likes.isAlive() && demo.isAlive())) {
            Waiting.pause(Duration.ofMillis(500));
        }
        System.err.println("An application has ended; its output.log under " + data + " says why.");
        return 1;
    }

    private void embed(Map<String, String> service, Map<String, String> site) {
        if (!store.equals("mysql")) {
            throw new IllegalArgumentException("--store " + store + " needs micromamba or Docker, and no --embedded");
        }
        System.out.println("Running on SQLite and a webhook"
                + (embedded ? "." : "; with micromamba or Docker it would be Redis, MySQL and RabbitMQ."));
        service.putAll(Map.of(
                "likes.store",
                "sqlite",
                "likes.sqlite.file",
                data.resolve("likes.db").toString(),
                "likes.webhooks.site.url",
                "http://127.0.0.1:" + demoPort + "/like-counts",
                "likes.webhooks.site.secret",
                WEBHOOK_SECRET));
        site.putAll(Map.of(
                "spring.profiles.active",
                "embedded",
                "spring.datasource.url",
                "jdbc:sqlite:" + data.resolve("site.db").toUri(),
                "demo.webhook-secret",
                WEBHOOK_SECRET));
    }

    private void startServers(Servers servers, Map<String, String> service, Map<String, String> site) {
        service.putAll(step("Redis", servers::redisServer).settings());
        site.putAll(step("MySQL", servers::mysql).database("business_demo").settings());
        service.putAll(startStore(servers).database("likes").settings());
        service.put("likes.cache.key-prefix", "likes-" + store);
        Map<String, String> broker = step("RabbitMQ", servers::rabbit).settings();
        service.putAll(broker);
        site.putAll(broker);
    }

    /** MySQL runs already, for business-demo. */
    private StoreServer startStore(Servers servers) {
        return switch (store) {
            case "postgresql" -> step("PostgreSQL", servers::postgresql);
            case "mongodb" -> step("MongoDB", servers::mongo);
            default -> servers.mysql();
        };
    }

    private void printGuide(String likes, String demo) {
        System.out.printf(
                """

                The demo site:  %2$s
                The console:    %1$s/console  (admin token: %7$s)
                The API:        %1$s/docs

                Like article 1 (change X-User-Id to be someone else):

                  curl -X PUT -H 'X-Service-Token: %3$s' -H 'X-User-Id: %4$d' %1$s/api/v1/likes/article/1

                This demo flushes every %5$d seconds; the default is 60. After that, read likeCount from the site's own column:

                  curl %2$s/api/articles/1

                Ctrl-C stops everything. Logs are under %6$s.
                """, likes, demo, SERVICE_TOKEN, Instant.now().getEpochSecond(), FLUSH_SECONDS, data, ADMIN_TOKEN);
    }

    private static <T> T step(String name, Supplier<T> start) {
        System.out.println("Starting " + name + "...");
        return start.get();
    }

    private static void requireFree(int port, String flag) {
        if (port < 1 || port > 65_535 || !Ports.isFree(port)) {
            throw new IllegalStateException("Port " + port + " is not free; choose another with " + flag);
        }
    }
}
