package dev.likes.bench;

import dev.likes.bench.load.Load;
import dev.likes.bench.load.Replies;
import dev.likes.bench.load.Viewers;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Streams of 20 popular items each, while those items are liked. Nearly every stream has news twice a second. */
final class LiveCounts {

    private static final int STATUSES_PER_SECOND = 50;
    private static final String THREADS = "jvm_threads_live_threads";

    private final Arena arena;
    private final int streams;
    private final int likesPerSecond;
    private final Duration run;
    private final SplittableRandom random = new SplittableRandom(0);

    LiveCounts(Arena arena, boolean quick) {
        this.arena = arena;
        this.streams = quick ? 200 : 10_000;
        this.likesPerSecond = quick ? 100 : 1000;
        this.run = Duration.ofSeconds(quick ? 2 : 30);
    }

    List<Figure> measure() {
        System.out.printf("Opening %,d streams...%n", streams);
        Deployment deployment = arena.deployment("mysql");
        try (var service = arena.launch(deployment, Stream.empty())) {
            var http = new LikeHttp(service.url());
            Design other = Arena.design(service, deployment, "comment");
            new Trial(other, Workload.ZIPF).warmUp(run.dividedBy(2));
            new Trial(other, Workload.STATUS).warmUp(run.dividedBy(6));
            double threadsBefore = http.metric(THREADS);
            var likes = new Traffic(Arena.design(service, deployment, "article"), Workload.ZIPF);
            List<long[]> feeds = Stream.generate(
                            () -> Traffic.itemsOfAFeed(random).toArray())
                    .limit(streams)
                    .toList();
            List<Long> items = feeds.stream()
                    .flatMapToLong(Arrays::stream)
                    .distinct()
                    .boxed()
                    .toList();
            // On busy cores, streams that all load their items from the store at once can be turned away.
            Waiting.eventually(() -> http.counts("article", items));
            try (var viewers = new Viewers(service.port(), "/api/v1/live/article", feeds)) {
                System.out.println("Warming up, then liking...");
                int warmUpErrors = like(service.port(), likes, viewers).errors();
                viewers.awaitLatest();
                viewers.forgetDelays();
                CompletableFuture<Replies> reading = CompletableFuture.supplyAsync(() -> Load.atRate(
                        other.process.port(),
                        STATUSES_PER_SECOND,
                        new Traffic(other, Workload.STATUS),
                        Trial.lasting(run)));
                Replies liked = like(service.port(), likes, viewers);
                Replies read = reading.join();
                double threads = http.metric(THREADS);
                int behind = viewers.awaitLatest();
                return List.of(
                        Figure.of(
                                "From a like to its event",
                                "p99 < 1 s",
                                "p50 %,d ms and p99 %,d ms, on %,d streams beside %,d likes a second; %d streams lacked a last count",
                                viewers.delayMillisAt(0.5),
                                viewers.delayMillisAt(0.99),
                                streams,
                                likesPerSecond,
                                behind),
                        Figure.of(
                                "Threads and heap with those streams",
                                "no thread for each",
                                "%.0f threads, from %.0f before; %.0f MB of live objects",
                                threads,
                                threadsBefore,
                                Jvm.liveMegabytesOf(service)),
                        Figure.of(
                                "Other requests meanwhile",
                                "answered",
                                "p99 %.0f ms for a like and %.0f ms for a status; %d errors",
                                liked.millisAt(0.99),
                                read.millisAt(0.99),
                                warmUpErrors + liked.errors() + read.errors()));
            }
        }
    }

    /** A like's delay runs from when it was due, so that a stall cannot hide the likes that it held up. */
    private Replies like(int port, Traffic likes, Viewers viewers) {
        var dueAt = new AtomicLong();
        return Load.atRate(
                port,
                likesPerSecond,
                () -> {
                    long item = Traffic.popularItem(random);
                    viewers.expect(
                            item,
                            dueAt.updateAndGet(
                                    last -> last == 0 ? System.nanoTime() : last + 1_000_000_000L / likesPerSecond));
                    return likes.like(item);
                },
                Trial.lasting(run));
    }
}
