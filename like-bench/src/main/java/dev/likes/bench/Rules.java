package dev.likes.bench;

import static java.util.stream.Collectors.joining;

import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.SqlDatabase;
import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What items' owners, marks on users, sign-in merges and "received" cost. */
final class Rules {

    private static final String TYPE = "article";
    private static final long FIRST_OF_OTHERS = 5_000_000_000L;
    private static final int ROWS_PER_STATEMENT = 50_000;

    private final Arena arena;
    private final Rounds rounds;
    private final int scale;
    private final AtomicLong others = new AtomicLong(FIRST_OF_OTHERS);

    Rules(Arena arena, boolean quick) {
        this.arena = arena;
        this.rounds = new Rounds(quick);
        this.scale = quick ? 20 : 1;
    }

    List<Figure> measure() {
        System.out.println("Measuring owners, marks and merges...");
        Deployment plain = arena.deployment("mysql");
        Deployment ruled = arena.deployment("mysql");
        // Both have 100 types of 4 partitions, beside the one that is measured.
        Supplier<Stream<String>> types =
                () -> IntStream.range(0, 100).mapToObj(i -> "likes.types.t" + i + ".partitions=4");
        try (Application without = arena.launch(plain, types.get());
                Application with = arena.launch(ruled, types.get())) {
            var database = (SqlDatabase) ruled.database();
            plantRules(with, database);
            Map<String, Trial> all = new LinkedHashMap<>();
            List<Design> designs = List.of(Arena.design(without, plain, TYPE), Arena.design(with, ruled, TYPE));
            for (Workload workload : List.of(Workload.ZIPF, Workload.STATUS)) {
                designs.forEach(design -> all.put(
                        workload.title + (design.process.equals(with) ? ", with rules" : ""),
                        new Trial(design, workload)));
            }
            rounds.measure(all);
            List<Trial> trials = List.copyOf(all.values());
            var service = new LikeHttp(with.url());
            Figure received = received(service);
            Figure merging = statusesBesideMerges(designs.get(1), service);
            without.close();
            return List.of(
                    Figure.ratio(
                            "Zipf likes with an owner on every item and 1,000,000 marks, to without",
                            "≥ 0.9",
                            trials.get(1),
                            trials.get(0)),
                    Figure.ratio("Statuses likewise", "≥ 0.9", trials.get(3), trials.get(2)),
                    received,
                    merging,
                    statementsOfAMerge(service, database));
        }
    }

    /** User 1 owns the items that are liked, and user 2 another 100,000. An instance reads its marks when it starts. */
    private void plantRules(Application instance, SqlDatabase database) {
        instance.stop();
        String type = database.query("SELECT id FROM like_type WHERE name = '" + TYPE + "'")
                .get(0)
                .get(0);
        insert(database, "like_item", Traffic.ITEMS, i -> type + "," + Snowflakes.of(i) + ",'OPEN',1,0,''");
        insert(database, "like_item", 100_000 / scale, i -> type + "," + Seed.item(i) + ",'OPEN',2,0,''");
        insert(database, "like_count", 100_000 / scale, i -> type + "," + Seed.item(i) + ",3,1");
        long now = System.currentTimeMillis();
        insert(
                database,
                "like_user",
                1_000_000 / scale,
                i -> Seed.item(i) + "," + (i % 2 == 0) + "," + now + "," + now * 1000 + ",''");
        instance.start();
    }

    private static void insert(SqlDatabase database, String table, int rows, IntFunction<String> row) {
        for (int from = 0; from < rows; from += ROWS_PER_STATEMENT) {
            database.execute(IntStream.range(from, Math.min(rows, from + ROWS_PER_STATEMENT))
                    .mapToObj(row)
                    .collect(joining("),(", "INSERT INTO " + table + " VALUES (", ")")));
        }
    }

    private Figure received(LikeHttp service) {
        long start = System.nanoTime();
        long count = service.service()
                .get("/api/v1/users/2/received")
                .ok()
                .at("/types/article/count")
                .longValue();
        return Figure.of(
                "What the owner of 100,000 items has received",
                "< 1 s",
                "%.2f s, for %,d likes",
                (double) (System.nanoTime() - start) / 1e9,
                count);
    }

    private Figure statusesBesideMerges(Design design, LikeHttp service) {
        var alone = new Trial(design, Workload.STATUS);
        var beside = new Trial(design, Workload.STATUS);
        IntStream.range(0, 200 / scale)
                .parallel()
                .forEach(warmUp -> signIn(service).run());
        for (int round = 0; round < rounds.count(); round++) {
            Waiting.pause(Duration.ofSeconds(4));
            alone.round(rounds.length());
            ScheduledExecutorService timer = Executors.newScheduledThreadPool(5);
            for (int i = 0; i < 5; i++) {
                var unused =
                        timer.scheduleAtFixedRate(() -> signIn(service).run(), 200L * i, 1000, TimeUnit.MILLISECONDS);
            }
            beside.round(rounds.length());
            timer.shutdown();
        }
        return Figure.ratio("Statuses beside five sign-in merges a second, to without", "> 0.9", beside, alone);
    }

    /** The server counts what the instance sends by itself meanwhile too, so this takes the median of nine. */
    private Figure statementsOfAMerge(LikeHttp service, SqlDatabase database) {
        List<Double> statements = new ArrayList<>();
        for (int i = 0; i < 9; i++) {
            Runnable merge = signIn(service);
            Waiting.until(
                    "earlier merges to end",
                    () -> database.query("SELECT id FROM like_job").isEmpty());
            long before = statements(database);
            merge.run();
            statements.add((double) (statements(database) - before));
        }
        return Figure.of(
                "Statements until a sign-in merge of two likes is answered, among 100 types of 4 partitions",
                "< 50",
                "%.0f",
                Spread.of(statements).median());
    }

    /** A visitor likes two items of one type. The result merges them into a new account. */
    private Runnable signIn(LikeHttp service) {
        long visitor = others.addAndGet(2);
        String type = "t" + visitor / 2 % 100;
        service.like(type, visitor, visitor);
        service.like(type, visitor + 1, visitor);
        return () -> service.mergeUsers(visitor, visitor + 1).ok();
    }

    private static long statements(SqlDatabase database) {
        return database
                .query("SHOW GLOBAL STATUS WHERE Variable_name REGEXP '^Com_(select|insert|update|delete)(_multi)?$'")
                .stream()
                .mapToLong(row -> Long.parseLong(row.get(1)))
                .sum();
    }
}
