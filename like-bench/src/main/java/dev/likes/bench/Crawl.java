package dev.likes.bench;

import static java.util.stream.Collectors.joining;

import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Waiting;
import java.util.List;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A crawler asks for the counts of ids that nobody has seen, and local copies must stay within their bound. */
final class Crawl {

    private static final int IDS_PER_QUERY = 1000;
    private static final int BOUND_MEGABYTES = 64;

    /** An id that is asked for once is never copied. So this share of the queries is repeated. */
    private static final int REPEAT_EVERY = 16;

    /** Five questions make an item worth copying, and each further one brings 200 copies. */
    private static final int REPEATS = 9;

    private final Arena arena;
    private final int queries;

    Crawl(Arena arena, boolean quick) {
        this.arena = arena;
        this.queries = quick ? 32 : 10_000;
    }

    List<Figure> measure() {
        System.out.printf("Crawling %,d ids...%n", queries * IDS_PER_QUERY);
        try (var service = arena.launch(arena.deployment("mysql"), Stream.empty())) {
            var http = new LikeHttp(service.url());
            var mostCopied = new DoubleAccumulator(Math::max, 0);
            ask(http, queries, 1);
            double heapBefore = Jvm.liveMegabytesOf(service);
            long start = System.nanoTime();
            long errors = Waiting.inParallel(queries, 3, query -> {
                        if (query % 1000 == 999) {
                            System.out.printf("%,d ids%n", (query + 1) * IDS_PER_QUERY);
                        }
                        if (query % REPEAT_EVERY != 0) {
                            return ask(http, query, 1);
                        }
                        long failed = ask(http, query, REPEATS);
                        mostCopied.accumulate(http.metric("likes_local_size_bytes") / Jvm.MEGABYTE);
                        return failed;
                    })
                    .stream()
                    .mapToLong(Long::longValue)
                    .sum();
            double seconds = (double) (System.nanoTime() - start) / 1e9;
            String aim = "≤ " + BOUND_MEGABYTES + " MB";
            return List.of(
                    Figure.of(
                            "Local copies during a crawl",
                            aim,
                            "at most %.1f MB, for %,d ids in %.0f s; %d errors",
                            mostCopied.get(),
                            queries * IDS_PER_QUERY,
                            seconds,
                            errors),
                    Figure.of(
                            "Live objects in the heap after it",
                            "about " + BOUND_MEGABYTES + " MB more, at most",
                            "%.1f MB, from %.1f before",
                            Jvm.liveMegabytesOf(service),
                            heapBefore));
        }
    }

    /** Returns how many of the times it failed. */
    private static long ask(LikeHttp http, long query, int times) {
        String body = LongStream.range(query * IDS_PER_QUERY, (query + 1) * IDS_PER_QUERY)
                .mapToObj(item -> Long.toString(Snowflakes.of(item)))
                .collect(joining(",", "{\"bizIds\":[", "]}"));
        return Stream.generate(() -> http.service().sendJson("POST", "/api/v1/likes/article/query", body))
                .limit(times)
                .filter(reply -> reply.status() != 200)
                .count();
    }
}
