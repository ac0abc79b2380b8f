package dev.likes.bench;

import dev.likes.bench.load.Load;
import dev.likes.bench.load.Replies;
import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.SqlDatabase;
import dev.likes.testkit.Waiting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** What ranking windows, PostgreSQL, newest likers and a webhook cost. */
final class Feeds {

    private static final String PLAIN = "article";
    private static final String WINDOWED = "comment";
    private static final String HOOKED = "hooked";

    private final Arena arena;
    private final Rounds rounds;
    private final boolean quick;

    Feeds(Arena arena, boolean quick) {
        this.arena = arena;
        this.rounds = new Rounds(quick);
        this.quick = quick;
    }

    /** Both stores get the same settings and the same likes before they are compared. */
    List<Figure> measure() {
        System.out.println("Measuring ranking windows, PostgreSQL, newest likers and a webhook...");
        Deployment mysql = arena.deployment("mysql");
        Deployment postgresql = arena.deployment("postgresql");
        try (var receiver = new SlowReceiver();
                var onMySql = arena.launch(mysql, settings(receiver))) {
            Design plain = Arena.design(onMySql, mysql, PLAIN);
            List<Figure> figures = new ArrayList<>();
            try (Application onPostgres = arena.launch(postgresql, settings(receiver))) {
                figures.addAll(likes(
                        plain,
                        Arena.design(onMySql, mysql, WINDOWED),
                        Arena.design(onPostgres, postgresql, PLAIN),
                        Arena.design(onPostgres, postgresql, WINDOWED)));
            }
            figures.addAll(likers(plain, (SqlDatabase) mysql.database()));
            figures.add(webhook(Arena.design(onMySql, mysql, HOOKED), receiver));
            return figures;
        }
    }

    /** With an entry for each change, a flush makes the most entries a second. */
    private static Stream<String> settings(SlowReceiver receiver) {
        return Stream.of(
                "likes.types." + WINDOWED + ".ranking-windows=24h,7d",
                "likes.types." + HOOKED + ".events=per-change",
                "likes.types." + HOOKED + ".flush-interval=1h",
                "likes.webhooks.bench.types=" + HOOKED,
                "likes.webhooks.bench.url=" + receiver.url(),
                "likes.webhooks.bench.secret=whsec_" + "A".repeat(32));
    }

    private List<Figure> likes(Design mysql, Design mysqlWindows, Design postgresql, Design postgresqlWindows) {
        Map<String, Trial> all = new LinkedHashMap<>();
        Trial my = add(all, "MySQL", mysql, Workload.ZIPF);
        Trial pg = add(all, "PostgreSQL", postgresql, Workload.ZIPF);
        Trial myWindows = add(all, "MySQL, two windows", mysqlWindows, Workload.ZIPF);
        Trial pgWindows = add(all, "PostgreSQL, two windows", postgresqlWindows, Workload.ZIPF);
        rounds.measure(all);
        return List.of(
                Figure.ratio("Zipf likes with two ranking windows, to none", "≥ 0.8", myWindows, my),
                Figure.ratio("The same on PostgreSQL", "≥ 0.8", pgWindows, pg),
                Figure.ratio("Zipf likes on PostgreSQL, to MySQL", "≥ 0.8", pg, my));
    }

    private List<Figure> likers(Design design, SqlDatabase database) {
        Map<String, Trial> all = new LinkedHashMap<>();
        Trial without = add(all, Workload.STATUS.title, design, Workload.STATUS);
        Trial with = add(all, Workload.LIKERS.title, design, Workload.LIKERS);
        rounds.measure(all);
        return List.of(
                Figure.ratio(Workload.LIKERS.title + ", to without", "≥ 0.5", with, without),
                Figure.of(
                        "The store's queries meanwhile, with the instance's background work",
                        "no more than without",
                        "%s; without likers, %s",
                        queriesUnder(design, Workload.LIKERS, database),
                        queriesUnder(design, Workload.STATUS, database)));
    }

    private String queriesUnder(Design design, Workload workload, SqlDatabase database) {
        long before = selects(database);
        Replies replies =
                Load.flatOut(design.process.port(), new Traffic(design, workload), Trial.lasting(rounds.length()));
        return (selects(database) - before) + " for " + replies.succeeded() + " statuses";
    }

    private static long selects(SqlDatabase database) {
        return Long.parseLong(
                database.query("SHOW GLOBAL STATUS LIKE 'Com_select'").get(0).get(1));
    }

    /** The receiver holds the first message during the flush, or the flush's pace would be all that it could show. */
    private Figure webhook(Design design, SlowReceiver receiver) {
        int backlog = quick ? Bench.BACKLOG_OF_A_FLUSH / 10 : Bench.BACKLOG_OF_A_FLUSH;
        List<Double> flushed = new ArrayList<>();
        List<Double> delivered = new ArrayList<>();
        for (int round = 0; round < rounds.count(); round++) {
            var traffic = new Traffic(design, Workload.ZIPF);
            var sent = new AtomicInteger();
            receiver.hold();
            int entries = Load.flatOut(
                            design.process.port(),
                            () -> {
                                sent.incrementAndGet();
                                return traffic.get();
                            },
                            () -> sent.get() < backlog)
                    .succeeded();
            long start = System.nanoTime();
            design.flush();
            long released = System.nanoTime();
            receiver.release();
            Waiting.until("the webhook's entries", () -> receiver.entries() >= entries);
            flushed.add(entries * 1e9 / (double) (released - start));
            delivered.add(entries * 1e9 / (double) (receiver.lastAnswerAt() - released));
            design.check();
        }
        double delivery = Spread.of(delivered).median();
        double flush = Spread.of(flushed).median();
        return Figure.of(
                "Entries to a webhook that answers in 20 ms, to those that a flush makes",
                "≥ 1.0",
                "%.2f (%,.0f to %,.0f a second)",
                delivery / flush,
                delivery,
                flush);
    }

    private static Trial add(Map<String, Trial> trials, String title, Design design, Workload workload) {
        var trial = new Trial(design, workload);
        trials.put(title, trial);
        return trial;
    }
}
