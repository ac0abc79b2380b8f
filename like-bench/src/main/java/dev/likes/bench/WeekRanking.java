package dev.likes.bench;

import dev.likes.bench.load.Load;
import dev.likes.bench.load.Replies;
import dev.likes.bench.load.Request;
import dev.likes.testkit.Application;
import dev.likes.testkit.Database;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.SqlDatabase;
import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A 7-day window is switched on over a week of stored likes, ten to an item on average. */
final class WeekRanking {

    private static final String RANKING = "/api/v1/rankings/article?limit=100";
    private static final String OF_THE_WEEK = RANKING + "&window=7d";
    private static final int ITEMS_PER_STATEMENT = 5000;
    private static final int POPULAR_EVERY = 500;
    private static final int REQUESTS_PER_SECOND = 100;

    /** Short of a week, so that no like leaves the window during the run. */
    private static final Duration OLDEST = Duration.ofDays(7).minusHours(2);

    /** Two recomputations long, and within the ten seconds for which a ranking may be served. */
    private static final Duration FREEZE = Duration.ofSeconds(4);

    private final Arena arena;
    private final int items;
    private final Duration asking;

    WeekRanking(Arena arena, boolean quick) {
        this.arena = arena;
        this.items = quick ? 10_000 : 500_000;
        this.asking = Duration.ofSeconds(quick ? 1 : 10);
    }

    List<Figure> measure() {
        int likes = IntStream.range(0, items).map(this::likesOf).sum();
        System.out.printf("Storing %,d likes of the last week...%n", likes);
        Deployment deployment = arena.deployment("mysql");
        var database = (SqlDatabase) deployment.database();
        deployment.launch(Application.QUICK).close();
        plant(database);
        System.out.println("Waiting for the service to fill the window...");
        try (var service = arena.launch(deployment, Stream.of("likes.types.article.ranking-windows=7d"))) {
            var http = new LikeHttp(service.url());
            long start = System.nanoTime();
            Waiting.eventually(() -> http.service().get(RANKING).ok());
            // Asking the service would set off the computation that is to be timed.
            while (database.query("SELECT 1 FROM like_window WHERE phase = 'READY'")
                    .isEmpty()) {
                Waiting.pause(Duration.ofMillis(500));
                if (System.nanoTime() - start > Duration.ofMinutes(30).toNanos()) {
                    throw new IllegalStateException("The window was not filled:\n" + service.output());
                }
            }
            long filled = System.nanoTime();
            JsonNode ranking = http.service().get(OF_THE_WEEK).ok();
            long computed = System.nanoTime();
            check(ranking);
            Replies later = ask(service, asking);
            Replies frozen = askWhileFrozen(deployment, service);
            return List.of(
                    Figure.of(
                            "Filling a 7-day window",
                            "none",
                            "%.0f s for %,d likes on %,d items",
                            (double) (filled - start) / 1e9,
                            likes,
                            items),
                    Figure.of("Its first ranking", "< 1 s", "%.0f ms", (double) (computed - filled) / 1e6),
                    Figure.of(
                            "Later requests for it",
                            "none waits for the store",
                            "p99 %.0f ms; the slowest took %.0f ms while the store was frozen for %d s; %d errors",
                            later.millisAt(0.99),
                            frozen.millisAt(1),
                            FREEZE.toSeconds(),
                            later.errors() + frozen.errors()));
        }
    }

    private int likesOf(int item) {
        return 9 + (item % POPULAR_EVERY == 0 ? (items - item) / POPULAR_EVERY : 0);
    }

    /** Ids rise, so that the indexes only append, which takes a fraction of the time. */
    private void plant(SqlDatabase database) {
        String type = database.query("SELECT id FROM like_type WHERE name = 'article'")
                .get(0)
                .get(0);
        long now = System.currentTimeMillis();
        Waiting.inParallel(items / ITEMS_PER_STATEMENT, 2, chunk -> {
            var random = new SplittableRandom(chunk);
            var records = new StringJoiner(",", "INSERT INTO like_record VALUES ", "");
            var counts = new StringJoiner(",", "INSERT INTO like_count VALUES ", "");
            for (int item = chunk * ITEMS_PER_STATEMENT; item < (chunk + 1) * ITEMS_PER_STATEMENT; item++) {
                String key = "(" + type + "," + (item + 1) + ",";
                for (int like = 1; like <= likesOf(item); like++) {
                    long user = item * 10_000L + like;
                    records.add(key + Database.userHash(user) + "," + user + ","
                            + (now - random.nextLong(OLDEST.toMillis())) + ")");
                }
                counts.add(key + likesOf(item) + ",1)");
            }
            database.execute(records.toString(), counts.toString());
            return chunk;
        });
    }

    private void check(JsonNode ranking) {
        List<String> expected = IntStream.range(0, items)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(this::likesOf)
                        .thenComparing(Comparator.naturalOrder())
                        .reversed())
                .limit(100)
                .map(item -> (item + 1) + "=" + likesOf(item))
                .toList();
        List<String> found = ranking.get("items")
                .valueStream()
                .map(item -> item.get("bizId").stringValue() + "=" + item.get("count"))
                .toList();
        if (!found.equals(expected)) {
            throw new IllegalStateException("The ranking is " + found + ", and should be " + expected);
        }
    }

    private static Replies askWhileFrozen(Deployment deployment, Application service) {
        deployment.store().pause();
        try {
            return ask(service, FREEZE);
        } finally {
            deployment.store().resume();
        }
    }

    private static Replies ask(Application service, Duration time) {
        var request = new Request("GET " + OF_THE_WEEK + " HTTP/1.1\r\nHost: localhost\r\n\r\n", ok -> {});
        return Load.atRate(service.port(), REQUESTS_PER_SECOND, () -> request, Trial.lasting(time));
    }
}
