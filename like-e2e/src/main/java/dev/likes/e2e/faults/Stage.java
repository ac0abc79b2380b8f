package dev.likes.e2e.faults;

import static dev.likes.e2e.faults.Patience.answerTo;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.likes.testkit.Application;
import dev.likes.testkit.CountEvents;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.MySqlDatabase;
import dev.likes.testkit.MySqlPair;
import dev.likes.testkit.Redis;
import dev.likes.testkit.Servers;
import dev.likes.testkit.ShardedMongo;
import dev.likes.testkit.StoreServer;
import dev.likes.testkit.WebhookReceiver;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What is under test: instances with a small cache, business-demo as the broker's consumer, and a webhook's receiver. */
final class Stage implements AutoCloseable {

    static final String WRITE_BEHIND = "article";
    static final String WRITE_THROUGH = "comment";

    /** Write-behind too, with text ids for its items and users. */
    static final String TEXT = "page";

    /** Write-behind too, with up and down votes. */
    static final String EXCLUSIVE = "vote";

    /** With the default durability: write-behind only while Redis keeps an append-only file. */
    static final String DEFAULT = "note";

    static final List<String> TYPES = List.of(WRITE_BEHIND, WRITE_THROUGH, TEXT, EXCLUSIVE, DEFAULT);
    static final List<String> WRITE_BEHIND_TYPES = List.of(WRITE_BEHIND, TEXT, EXCLUSIVE);
    static final int ITEMS = 3000;

    /** An item whose likes no client keeps track of. */
    static final long MARKER = 1;

    private static final long FIRST_ITEM = 1_871_000_000_000_000_000L;

    final StoreServer store;
    final Deployment deployment;
    final List<Application> instances;
    final WebhookReceiver receiver = new WebhookReceiver();

    /** Where clients send their requests: the instances, and for a while one that was started wrongly. */
    final List<Application> serving = new CopyOnWriteArrayList<>();

    private final List<String> settings = new ArrayList<>(List.of(
            "likes.types.article.partitions=3",
            "likes.types.comment.durability=write-through",
            "likes.types.comment.events=per-change",
            "likes.types.page.ids=text",
            "likes.types.page.partitions=2",
            "likes.types.page.public-rankings=true",
            "likes.auth.user-ids=text",
            "likes.types.vote.reactions=up,down",
            "likes.types.vote.partitions=2",
            "likes.types.thread.durability=write-through",
            "likes.types.thread.events=none",
            "likes.types.thread.partitions=2",
            "likes.flush.interval=8s",
            "likes.cache.idle=1s",
            "likes.cache.max-items=2500"));
    private final Instant start = Instant.now();
    private final List<LikeHttp> clients;
    private final MySqlDatabase columns;
    private final Application consumer;
    private final Map<String, CountEvents> events;

    Stage(Redis redis, StoreServer store, int count, List<String> moreSettings, List<String> jvmOptions) {
        // Every reply then follows its write to the log, so killing the process loses nothing and excuses nothing.
        redis.masters().forEach(master -> master.call(commands -> commands.configSet("appendfsync", "no")));
        this.store = store;
        deployment = new Deployment(redis, store);
        settings.addAll(moreSettings);
        WRITE_BEHIND_TYPES.forEach(type -> settings.add("likes.types." + type + ".durability=write-behind"));
        settings.addAll(receiver.settings("column"));
        TYPES.forEach(type -> settings.add("likes.types." + type + ".ranking-windows="
                + windowsOf(type).stream().map(window -> window.toHours() + "h").collect(joining(","))));
        events = Stream.of(TEXT, EXCLUSIVE, DEFAULT)
                .collect(toMap(type -> type, type -> new CountEvents(deployment.rabbit(), type + ".times.changed")));
        instances = Stream.generate(() -> launch(jvmOptions, List.of()))
                .limit(count)
                .toList();
        serving.addAll(instances);
        if (store instanceof ShardedMongo sharded) {
            sharded.shard(deployment.keyPrefix());
        }
        clients =
                instances.stream().map(instance -> new LikeHttp(instance.url())).toList();
        // On MySQL the consumer shares the store's server, and so its faults. Short-lived connections follow a
        // switchover.
        String site = deployment.keyPrefix() + "_demo";
        columns = store instanceof MySqlPair pair
                ? pair.database(site)
                : Servers.shared().mysql().database(site);
        // The consumer commits every count by itself, and no fault here takes the disk away.
        columns.execute("SET GLOBAL innodb_flush_log_at_trx_commit = 2");
        consumer =
                deployment.launchDemo(columns, instances.get(0).url(), "spring.datasource.hikari.max-lifetime=30000");
        columns.execute(
                "INSERT INTO article (id, title, author, body) VALUES " + rows("(%d, '', '', '')"),
                "INSERT INTO comment (id, article_id, author, body) VALUES " + rows("(%d, 1, '', '')"));
    }

    static long item(int index) {
        return FIRST_ITEM + index;
    }

    static List<Long> items() {
        return IntStream.range(0, ITEMS).mapToObj(Stage::item).toList();
    }

    /** An hour's buckets are five minutes long, so many unlikes belong to an earlier bucket. */
    static List<Duration> windowsOf(String type) {
        return type.equals(WRITE_BEHIND)
                ? List.of(Duration.ofHours(1), Duration.ofDays(7))
                : List.of(Duration.ofHours(1));
    }

    Duration age() {
        return Duration.between(start, Instant.now());
    }

    Application launch(List<String> jvmOptions, List<String> changes) {
        return deployment.launch(
                jvmOptions, Stream.concat(settings.stream(), changes.stream()).toArray(String[]::new));
    }

    /** One that runs, as a load balancer would pick. */
    LikeHttp anyInstance(Random random) {
        List<Application> alive = serving.stream().filter(Application::isAlive).toList();
        List<Application> among = alive.isEmpty() ? instances : alive;
        return new LikeHttp(
                among.get((int) (random.nextDouble() * among.size())).url());
    }

    /** The next in turn, which is the same if there is only one. */
    LikeHttp instanceOtherThan(LikeHttp one) {
        return instance(instances.stream()
                        .map(Application::url)
                        .toList()
                        .indexOf(one.anonymous().baseUrl())
                + 1);
    }

    List<Integer> places() {
        return IntStream.range(0, instances.size()).boxed().toList();
    }

    /** How many ids an instance has answered from its own copies, since it last started. */
    long answersFromCopies(int instance) {
        return deployment.redis() == Redis.NONE ? 0 : (long) instance(instance).metric("likes_local_answers_total");
    }

    /** Whether any instance acknowledges likes of the default type before they are stored. */
    boolean defaultIsWriteBehind() {
        return clients.stream()
                .anyMatch(client -> answerTo(() -> client.report(DEFAULT))
                        .get("durability")
                        .stringValue()
                        .equals("write-behind"));
    }

    LikeHttp instance(int index) {
        return clients.get(index % clients.size());
    }

    /** A consumer's counts, by item. Those of the types that business-demo lacks are made from the events. */
    Map<Long, Long> column(String type, String reaction) {
        CountEvents queue = events.get(type);
        if (queue == null) {
            return columns.numbers("SELECT id, like_count FROM " + type);
        }
        return queue.newest(type).entrySet().stream()
                .collect(toMap(
                        item -> Spelling.numberIn(type, item.getKey()),
                        item -> Reactions.countInEvent(item.getValue(), reaction)));
    }

    @Override
    public void close() {
        instances.forEach(Application::close);
        consumer.close();
        receiver.close();
        events.values().forEach(CountEvents::close);
    }

    private static String rows(String format) {
        return items().stream()
                .map(item -> String.format(Locale.ROOT, format, item))
                .collect(joining(","));
    }
}
