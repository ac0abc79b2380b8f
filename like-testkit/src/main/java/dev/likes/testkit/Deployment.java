package dev.likes.testkit;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One empty like service's share of the servers: its own database and key prefix, known tokens, the types article and
 * comment, no rate limit, and a timer too slow to act during a test.
 */
public final class Deployment {

    public static final String SERVICE_TOKEN = "service-token-for-tests";
    public static final String GATEWAY_TOKEN = "gateway-token-for-tests";
    public static final String ADMIN_TOKEN = "admin-token-for-tests";
    public static final String JWT_SECRET = "jwt-secret-for-tests-0123456789abcdef";

    /** With this among the changes to its settings, RabbitMQ is not started. */
    public static final String NO_BROKER = "likes.rabbitmq.enabled=false";

    static final int UNUSED_PORT = Ports.free();
    private static final AtomicInteger COUNTER = new AtomicInteger();

    private final Servers servers;
    private final Redis redis;
    private final StoreServer store;
    private final String name = "likes_" + COUNTER.incrementAndGet();
    private final Database database;

    /** On the shared servers, and the store that the system property {@code test.store} names. With {@code test.redis=none} it has no Redis. */
    public Deployment() {
        this(
                "none".equals(System.getProperty("test.redis"))
                        ? Redis.NONE
                        : Servers.shared().redis(),
                storeUnderTest());
    }

    public Deployment(Redis redis, String storeKind) {
        this(redis, Servers.shared().store(storeKind));
    }

    public Deployment(Redis redis, StoreServer store) {
        this.servers = Servers.shared();
        this.redis = redis;
        this.store = store;
        this.database = store.database(name);
    }

    public static String storeUnderTest() {
        return System.getProperty("test.store", "mysql");
    }

    public Redis redis() {
        return redis;
    }

    public Server store() {
        return store.process();
    }

    public RabbitServer rabbit() {
        return servers.rabbit();
    }

    public Database database() {
        return database;
    }

    public String keyPrefix() {
        return name;
    }

    /** Its settings, with changes in the form {@code name=value}; a name alone removes that setting. */
    public Map<String, String> settings(String... changes) {
        Map<String, String> settings = new TreeMap<>(Map.of(
                "likes.types.article.access", "public",
                "likes.types.comment.access", "public",
                "likes.cache.key-prefix", name,
                "likes.flush.interval", "1h",
                "likes.rate-limit.writes-per-minute", "0",
                "likes.auth.service-tokens", SERVICE_TOKEN,
                "likes.auth.gateway-token", GATEWAY_TOKEN,
                "likes.auth.admin-token", ADMIN_TOKEN,
                "likes.auth.jwt.secret", JWT_SECRET));
        settings.putAll(database.settings());
        settings.putAll(redis.settings());
        settings.putAll(List.of(changes).contains(NO_BROKER) ? absentBroker() : rabbit().settings());
        return changed(settings, changes);
    }

    /** A port of this JVM's on which nothing listens, in place of the default one, which may be somebody's broker. */
    private static Map<String, String> absentBroker() {
        return Map.of("spring.rabbitmq.host", Ports.HOST, "spring.rabbitmq.port", Integer.toString(UNUSED_PORT));
    }

    private static Map<String, String> changed(Map<String, String> settings, String... changes) {
        for (String change : changes) {
            String[] parts = change.split("=", 2);
            settings.compute(parts[0], (key, old) -> parts.length == 2 ? parts[1] : null);
        }
        return settings;
    }

    /** Starts the packaged like-service as a process. */
    public Application launch(List<String> jvmOptions, String... changes) {
        return launch(Application.jarOf("like-service"), jvmOptions, changes);
    }

    /** Starts a released like-service as a process. */
    public Application launch(Release release, String... changes) {
        return launch(release, Application.QUICK, changes);
    }

    public Application launch(Release release, List<String> jvmOptions, String... changes) {
        return launch(release.jarOf("like-service"), jvmOptions, changes);
    }

    private Application launch(Path jar, List<String> jvmOptions, String... changes) {
        return servers.application(
                name + "-instance-" + COUNTER.incrementAndGet(),
                jar,
                Ports.free(),
                settings(changes),
                jvmOptions.toArray(String[]::new));
    }

    /** Starts the packaged business-demo, on this MySQL database, as a client of the service at that address. */
    public Application launchDemo(MySqlDatabase demoDatabase, String serviceUrl, String... changes) {
        return launchDemo(Application.jarOf("business-demo"), demoDatabase, serviceUrl, changes);
    }

    /** The same for a released business-demo, which has the like-api of its release. */
    public Application launchDemo(Release release, MySqlDatabase demoDatabase, String serviceUrl) {
        return launchDemo(release.jarOf("business-demo"), demoDatabase, serviceUrl);
    }

    private Application launchDemo(Path jar, MySqlDatabase demoDatabase, String serviceUrl, String... changes) {
        Map<String, String> settings = new TreeMap<>(demoDatabase.settings());
        settings.putAll(rabbit().settings());
        settings.putAll(Map.of(
                "likes.client.url",
                serviceUrl,
                "likes.client.token",
                SERVICE_TOKEN,
                "demo.jwt-secret",
                JWT_SECRET,
                "spring.application.name",
                name));
        return servers.application(
                name + "-demo-" + COUNTER.incrementAndGet(),
                jar,
                Ports.free(),
                changed(settings, changes),
                Application.QUICK.toArray(String[]::new));
    }

    /** A user's token, signed with {@link #JWT_SECRET}, good for an hour. */
    public static String jwtOf(long userId) {
        return jwtOf(userId, null);
    }

    public static String jwtOf(long userId, @Nullable Instant issuedAt) {
        return jwt(
                JWT_SECRET,
                new JWTClaimsSet.Builder()
                        .subject(Long.toString(userId))
                        .issueTime(issuedAt == null ? null : Date.from(issuedAt))
                        .expirationTime(Date.from(Instant.now().plusSeconds(3600)))
                        .build());
    }

    public static String jwt(String secret, JWTClaimsSet claims) {
        return Waiting.unchecked(() -> {
            var jwt = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
            jwt.sign(new MACSigner(secret));
            return jwt.serialize();
        });
    }
}
