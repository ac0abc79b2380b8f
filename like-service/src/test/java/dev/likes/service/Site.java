package dev.likes.service;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.CountEvents;
import dev.likes.testkit.Database;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.Redis;
import dev.likes.testkit.SqliteDatabase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A deployment under test: its instances, and a queue that sees all of its events. */
public final class Site implements AutoCloseable {

    private static final AtomicLong IDS = new AtomicLong(1_871_000_000_000_000_000L);

    /** With {@code -Dtest.ids=text}, ids are text, and new ones have a minus in front: each is then hashed, and stored by name. */
    private static final boolean TEXT = "text".equals(System.getProperty("test.ids"));

    private static final Pattern TYPE = Pattern.compile("likes\\.types\\.[\\w-]+\\.");

    public final Deployment deployment;
    public final CountEvents events;
    private final List<Instance> instances = new ArrayList<>();

    public Site() {
        this(new Deployment());
    }

    public Site(Deployment deployment) {
        this.deployment = deployment;
        this.events = new CountEvents(deployment.rabbit(), "#");
    }

    /** A snowflake-sized id that no test has used. */
    public static long newId() {
        return id(newNumber());
    }

    /** The same for an item whose records a test writes itself. Such an id is stored as it is, whatever the kind of ids. */
    public static long newNumber() {
        return IDS.incrementAndGet();
    }

    /** This number as an id of the kind under test. */
    public static long id(long number) {
        return TEXT ? -number : number;
    }

    public static List<Long> newIds(int count) {
        return Stream.generate(Site::newId).limit(count).toList();
    }

    /** SQLite has one instance, so there the first stands for all that a test starts beside it. */
    public Instance start(String... changes) {
        if (deployment.database() instanceof SqliteDatabase
                && instances.stream().anyMatch(Instance::isRunning)) {
            return instances.get(instances.size() - 1).again();
        }
        var instance = Instance.start(deployment.settings(TEXT ? withTextIds(changes) : changes));
        instances.add(instance);
        return instance;
    }

    private String[] withTextIds(String... changes) {
        Stream<String> types = TYPE.matcher(
                        String.join(" ", deployment.settings(changes).keySet()))
                .results()
                .flatMap(type -> Stream.of(type.group() + "ids=text", type.group() + "public-rankings=true"));
        return Stream.concat(Stream.concat(types, Stream.of("likes.auth.user-ids=text")), Stream.of(changes))
                .toArray(String[]::new);
    }

    public Database database() {
        return TEXT ? new NamedDatabase(deployment.database()) : deployment.database();
    }

    public Redis redis() {
        return deployment.redis();
    }

    /** Without it, every acknowledged change is in the store. */
    public boolean hasRedis() {
        return !redis().masters().isEmpty();
    }

    /** This deployment's Redis keys that match the rest of a pattern. */
    public List<String> keys(String pattern) {
        return redis().keys(deployment.keyPrefix() + ":" + pattern);
    }

    /** Flushes, then checks the API's count, the records, the stored count and a consumer's column. */
    public void assertEverywhere(Instance instance, String type, long item, long count) {
        assertEverywhere(instance, type, Map.of(item, count));
    }

    public void assertEverywhere(Instance instance, String type, Map<Long, Long> counts) {
        instance.flush();
        assertThat(instance.counts(type, counts.keySet())).as("the API").isEqualTo(counts);
        Map<Long, Set<Long>> records = database().records(type);
        counts.forEach((item, count) -> assertThat(
                        (long) records.getOrDefault(item, Set.of()).size())
                .as("records of " + item)
                .isEqualTo(count));
        // A purge deletes the row of an item with a text id.
        Map<Long, Long> stored = new HashMap<>(database().counts(type));
        counts.keySet().stream().filter(item -> item < 0).forEach(item -> stored.putIfAbsent(item, 0L));
        assertThat(stored).as("stored counts").containsAllEntriesOf(counts);
        eventually(() -> assertThat(events.column(type)).as("the column").containsAllEntriesOf(counts));
    }

    public static void assertProblem(Http.Reply reply, int status, String code, String... words) {
        assertThat(reply.status())
                .as(reply.response().request() + " " + reply.text())
                .isEqualTo(status);
        assertThat(reply.header("Content-Type")).startsWith("application/problem+json");
        assertThat(reply.json().get("status").intValue()).isEqualTo(status);
        assertThat(reply.json().get("code").stringValue()).isEqualTo(code);
        for (String word : words) {
            assertThat(reply.json().get("detail").stringValue()).contains(word);
        }
        if (status == 429 || status == 503) {
            assertThat(reply.header("Retry-After")).matches("[1-9]\\d*");
        }
    }

    @Override
    public void close() {
        instances.forEach(Instance::close);
        events.close();
    }
}
