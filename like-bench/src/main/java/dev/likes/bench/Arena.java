package dev.likes.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.MySqlDatabase;
import dev.likes.testkit.Ports;
import dev.likes.testkit.RabbitServer;
import dev.likes.testkit.Redis;
import dev.likes.testkit.Release;
import dev.likes.testkit.Servers;
import dev.likes.testkit.SqlDatabase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts the designs, on the same servers and with the same JVM options. */
final class Arena {

    /** Makes the benchmark's jar serve the baselines. */
    static final String SERVE_BASELINES = "bench.baselines";

    private static final String QUEUE = "bench";
    static final String WRITE_BEHIND = "article";
    private static final String WRITE_THROUGH = "comment";

    private final Servers servers = Servers.shared();
    private final List<String> jvmOptions;

    Arena(List<String> moreJvmOptions) {
        this.jvmOptions = Stream.concat(Stream.of("-Xms512m", "-Xmx512m"), moreJvmOptions.stream())
                .toList();
        // The broker stores what every design announces, as it would for a consumer.
        servers.rabbit().call(channel -> {
            channel.exchangeDeclare(RabbitServer.EXCHANGE, "topic", true);
            channel.queueDeclare(QUEUE, true, false, false, Map.of("x-max-length", 1000));
            return channel.queueBind(QUEUE, RabbitServer.EXCHANGE, "#");
        });
    }

    /** An instance of like-service with its default settings, a second type that is write-through, and one with votes. */
    record Service(Application process, Design writeBehind, Design writeThrough, Design votes) {}

    /** This checkout's, unless a release is given. */
    Service service(Seed seed, @Nullable Release release) {
        var deployment = new Deployment(servers.redisServer(), "mysql");
        String[] settings = withDefaults(Stream.concat(
                Stream.of("likes.types.comment.durability=write-through", "likes.cors.allowed-origins=" + Wire.ORIGIN),
                Variant.VOTES.settings().stream()));
        Application process = release == null
                ? deployment.launch(jvmOptions, settings)
                : deployment.launch(release, jvmOptions, settings);
        var database = (MySqlDatabase) deployment.database();
        seed.plant(database, WRITE_BEHIND);
        return new Service(
                process,
                design(process, database, WRITE_BEHIND, Variant.PLAIN, seed),
                design(process, database, WRITE_THROUGH, Variant.PLAIN, Seed.NONE),
                design(process, database, Variant.VOTES.type(), Variant.VOTES, Seed.NONE));
    }

    /** Its types differ in nothing. */
    Service withoutRedis(String store) {
        var deployment = new Deployment(Redis.NONE, store);
        Application process = launch(deployment, Stream.of());
        Design design = design(process, deployment, WRITE_BEHIND);
        return new Service(process, design, design, design);
    }

    /** One instance with an empty store, and a type for each of these variants, which must have one kind of user ids. */
    Application serve(List<Variant> variants, BiConsumer<Variant, Design> designs) {
        var deployment = new Deployment(servers.redisServer(), "mysql");
        Application process = launch(deployment, variants.stream().flatMap(variant -> variant.settings().stream()));
        variants.forEach(variant -> designs.accept(
                variant, design(process, (MySqlDatabase) deployment.database(), variant.type(), variant, Seed.NONE)));
        return process;
    }

    /** Two instances on the same items, which are all in Redis. The second has its local copies off. */
    record Twins(List<Application> processes, Design withCopies, Design without) {}

    Twins twins() {
        var deployment = new Deployment(servers.redisServer(), "mysql");
        String room = "likes.cache.max-items=" + 2 * Traffic.SCATTERED_ITEMS;
        Application with = launch(deployment, Stream.of(room));
        Application without = launch(deployment, Stream.of(room, "likes.cache.local-size=0"));
        new LikeHttp(with.url())
                .importCsv(
                        WRITE_BEHIND,
                        IntStream.range(0, Traffic.SCATTERED_ITEMS)
                                .mapToObj(item -> Snowflakes.of(item) + "," + Snowflakes.of(item % 10_000))
                                .collect(joining("\n", "biz_id,user_id\n", "\n")))
                .ok();
        Design design = design(with, (MySqlDatabase) deployment.database(), WRITE_BEHIND, Variant.PLAIN, Seed.NONE);
        return new Twins(List.of(with, without), design, design.at(without, design.route));
    }

    /** An empty database in a store of this kind. */
    Deployment deployment(String store) {
        return new Deployment(servers.redisServer(), store);
    }

    /** A plain type of a running instance. */
    static Design design(Application process, Deployment deployment, String type) {
        return design(process, (SqlDatabase) deployment.database(), type, Variant.PLAIN, Seed.NONE);
    }

    Application launch(Deployment deployment, Stream<String> settings) {
        return deployment.launch(jvmOptions, withDefaults(settings));
    }

    /** With the default timer and rate limit, which tests turn off. */
    private static String[] withDefaults(Stream<String> settings) {
        return Stream.concat(Stream.of("likes.flush.interval", "likes.rate-limit.writes-per-minute"), settings)
                .toArray(String[]::new);
    }

    private static Design design(Application process, SqlDatabase database, String type, Variant variant, Seed seed) {
        String counts = "SELECT biz_id, liked_times FROM like_count JOIN like_type t ON t.id = type_id WHERE t.name = '"
                + type + "' AND biz_id IN ";
        return new Design(
                process,
                "/api/v1/likes/" + type,
                variant,
                new LikeHttp(process.url())::flush,
                items -> switch (variant) {
                    case PLAIN ->
                        database.numbers(
                                counts + items.stream().map(String::valueOf).collect(joining(",", "(", ")")));
                    case TEXT_IN_ADDRESS, TEXT_IN_BODY -> countsOfUrls(database, type);
                    case VOTES, SIX_REACTIONS -> countsOfReactions(database, type, variant.reactions());
                },
                seed);
    }

    /** Every stored count, by the number in its item's stored name. */
    private static Map<Long, Long> countsOfUrls(SqlDatabase database, String type) {
        Map<Long, Long> counts = database.counts(type);
        return database.itemNames(type).entrySet().stream()
                .collect(toMap(
                        name -> Long.valueOf(name.getValue().substring(Variant.URL.length())),
                        name -> counts.getOrDefault(name.getKey(), 0L)));
    }

    private static Map<Long, Long> countsOfReactions(SqlDatabase database, String type, List<String> reactions) {
        Map<Long, Long> counts = new HashMap<>();
        IntStream.range(0, reactions.size())
                .forEach(reaction -> database.counts(reaction == 0 ? type : type + ":" + reactions.get(reaction))
                        .forEach((item, count) -> counts.put(new Design.Vote(item, 0, reaction).counter(), count)));
        return counts;
    }

    Map<Contender, Design> baselines() {
        Map<String, String> settings = new HashMap<>(servers.redisServer().settings());
        settings.putAll(servers.mysql().database("baselines").settings());
        settings.put(
                "spring.mongodb.uri",
                requireNonNull(servers.standaloneMongo()
                        .database("baselines")
                        .settings()
                        .get("spring.mongodb.uri")));
        settings.putAll(servers.rabbit().settings());
        Application process = servers.application(
                "baselines",
                Application.jarOf("like-bench"),
                Ports.free(),
                settings,
                Stream.concat(jvmOptions.stream(), Stream.of("-D" + SERVE_BASELINES + "=true"))
                        .toArray(String[]::new));
        Design redisAlone = baseline(process, "/4", false);
        Design empty = baseline(process, "/5", false);
        return Map.of(
                Contender.BASELINE_1,
                baseline(process, "/1", true),
                Contender.BASELINE_2,
                baseline(process, "/2", true),
                Contender.BASELINE_3,
                baseline(process, "/3", true),
                Contender.BASELINE_4,
                redisAlone,
                Contender.BASELINE_4_DIRECT,
                redisAlone.at(process, "/direct/4"),
                Contender.BASELINE_5,
                empty,
                Contender.BASELINE_5_DIRECT,
                empty.at(process, "/direct/5"));
    }

    private static Design baseline(Application process, String route, boolean stores) {
        Function<List<Long>, Map<Long, Long>> stored = items -> process.http()
                .sendJson("POST", route + "/stored", items.toString())
                .ok()
                .propertyStream()
                .collect(toMap(
                        item -> Long.valueOf(item.getKey()),
                        item -> item.getValue().longValue()));
        return new Design(
                process,
                route,
                Variant.PLAIN,
                () -> process.http().post(route + "/flush").ok(),
                stores ? stored : null,
                Seed.NONE);
    }
}
