package dev.likes.e2e.faults;

import static java.util.stream.Collectors.groupingBy;

import dev.likes.testkit.Application;
import dev.likes.testkit.Redis;
import dev.likes.testkit.RedisServer;
import dev.likes.testkit.Servers;
import dev.likes.testkit.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.awaitility.core.ConditionTimeoutException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code scripts/faults}. */
@Command(
        name = "faults",
        description =
                "Writes through the instances while servers fail, then checks every promise. Exits with 1 if one broke.")
public final class Faults implements Callable<Integer> {

    /** On each type between two faults, so that each hits a service that is at work. */
    private static final int LEAST_WRITES_BETWEEN = 400;

    private static final int LEAST_WRITES_IN_A_MINUTE = 20;

    @Option(names = "--seed", description = "Fixes the schedule and the clients' choices, though not their timing.")
    private long seed = ThreadLocalRandom.current().nextLong(1_000_000);

    @Option(names = "--writes", description = "Acknowledged writes, at least.")
    private long writes = 1_000_000;

    @Option(names = "--faults", description = "How many faults.")
    private int faults = 50;

    @Option(names = "--kinds", split = ",", description = "Only these, of ${COMPLETION-CANDIDATES}.")
    private List<Fault> kinds = new ArrayList<>();

    @Option(names = "--redis", description = "single, cluster, sentinel or none.")
    private String redis = "single";

    @Option(names = "--store", description = "mysql, postgresql, mongodb, sharded-mongodb or sqlite.")
    private String store = "mysql";

    @Option(names = "--instances", description = "How many instances. SQLite has one.")
    private int instances = 2;

    @Option(names = "--clients", description = "How many clients write at once.")
    private int clients = 144;

    @Option(
            names = "--restricted-user",
            description = "Signs in to Redis as a user without INFO or CONFIG: +@all -@dangerous.")
    private boolean restrictedUser;

    private final Findings findings = new Findings();

    @Override
    public Integer call() {
        List<Fault> fitting = Fault.kindsFor(redis, store);
        if (!fitting.containsAll(kinds)) {
            throw new IllegalArgumentException(
                    "With --redis " + redis + " and --store " + store + ", the kinds are " + fitting);
        }
        var random = new Random(seed);
        List<Fault> schedule = Fault.schedule(kinds.isEmpty() ? fitting : kinds, faults, random);
        System.out.println("Seed " + seed + ". Starting the servers...");
        try (var stage = new Stage(
                startRedis(),
                schedule.contains(Fault.SWITCH_STORE)
                        ? Servers.shared().switchableStore(store)
                        : Servers.shared().store(store),
                store.equals("sqlite") ? 1 : instances,
                restrictedUser ? RedisServer.RESTRICTED_USER : List.of(),
                jvmOptions())) {
            run(stage, schedule, random);
        }
        printVerdict(schedule);
        return findings.passed() ? 0 : 1;
    }

    private void run(Stage stage, List<Fault> schedule, Random random) {
        try (var crowd = new Crowd(stage, findings, clients, random);
                var watchers = new Watchers(stage, findings)) {
            var saboteur = new Saboteur(stage, findings, random);
            var audit = new Audit(stage, findings, watchers);
            long share = writes / (schedule.size() + 1);
            for (int i = 0; i < schedule.size(); i++) {
                awaitWrites(share * (i + 1));
                announce(stage, schedule.get(i).toString());
                // Beside instances at full speed, one more could take minutes to start.
                crowd.restAfter(findings.acknowledgedInAll() + (schedule.get(i) == Fault.WRONG_START ? 0 : share));
                saboteur.inflict(schedule.get(i));
                audit.checkMeanwhile();
                crowd.restAfter(Long.MAX_VALUE);
            }
            awaitWrites(writes);
            Map<Client.Key, Client.Write> acknowledged = crowd.finish();
            checkChecksRan(stage);
            announce(stage, "checking the API, the store, the streams and the consumers' columns...");
            audit.check(acknowledged);
            announce(stage, "done");
        } catch (ConditionTimeoutException | AssertionError | CompletionException stuck) {
            findings.broke("P5: the service did not come back by itself", stuck.toString());
        }
    }

    private boolean isLong() {
        return writes > 300_000;
    }

    /** The optimizing compiler pays for itself only in a long run. */
    private List<String> jvmOptions() {
        return isLong() ? List.of("-Xmx512m", "-XX:+UseSerialGC") : Application.QUICK;
    }

    private void announce(Stage stage, String step) {
        Duration age = stage.age();
        System.out.printf(
                "%3d:%02d %,11d writes: %s%n",
                age.toMinutes(), age.toSecondsPart(), findings.acknowledgedInAll(), step);
    }

    /** In a short run, the faults may follow each other too closely for a copy to be used or a list to be compared. */
    private void checkChecksRan(Stage stage) {
        stage.places().forEach(i -> findings.answersFromCopies.add(stage.answersFromCopies(i)));
        if (isLong() && !redis.equals("none") && findings.answersFromCopies.sum() == 0) {
            findings.broke("P2: local copies went unchecked", "they answered no status");
        }
        if (findings.rulesChecked.sum() == 0) {
            findings.broke("P15: rules went unchecked", "none was set");
        }
        if (isLong() && findings.listsChecked.sum() == 0) {
            findings.broke("P10: lists went unchecked", "no list was compared");
        }
    }

    /** Every type must take writes again. Write-through writes need Redis and the store, so they show that both are back. */
    private void awaitWrites(long total) {
        do {
            Map<String, Long> before =
                    Stage.TYPES.stream().collect(Collectors.toMap(type -> type, findings::acknowledged));
            before.forEach((type, count) -> awaitWritesOn(type, count + LEAST_WRITES_BETWEEN));
        } while (findings.acknowledgedInAll() < total);
    }

    /** It gives up on a service that stands still, and not on one that has just started on overloaded cores. */
    private void awaitWritesOn(String type, long total) {
        while (findings.acknowledged(type) < total) {
            long next = Math.min(total, findings.acknowledged(type) + LEAST_WRITES_IN_A_MINUTE);
            Waiting.until("writes to be acknowledged on " + type, () -> findings.acknowledged(type) >= next);
        }
    }

    private Redis startRedis() {
        return switch (redis) {
            case "single" -> Servers.shared().redisServer();
            case "cluster" -> Servers.shared().redisCluster();
            case "sentinel" -> Servers.shared().redisSentinels();
            case "none" -> Redis.NONE;
            default -> throw new IllegalArgumentException("--redis is single, cluster, sentinel or none, not " + redis);
        };
    }

    private void printVerdict(List<Fault> schedule) {
        System.out.println("Faults: "
                + schedule.stream().collect(groupingBy(fault -> fault, TreeMap::new, Collectors.counting())));
        System.out.printf(
                "Acknowledged: %,d write-behind likes with numbers, %,d with text ids, %,d votes, %,d write-through writes, and %,d with default settings%n",
                findings.acknowledged(Stage.WRITE_BEHIND),
                findings.acknowledged(Stage.TEXT),
                findings.acknowledged(Stage.EXCLUSIVE),
                findings.acknowledged(Stage.WRITE_THROUGH),
                findings.acknowledged(Stage.DEFAULT));
        System.out.printf(
                "Refused or unanswered: %,d requests; the slowest 503 took %,d ms%n",
                findings.refused.sum(), findings.slowestRefusalMillis.get());
        System.out.printf(
                "Lost and excused: %,d write-behind changes that were unflushed when Redis lost state%n",
                findings.lost.sum());
        System.out.printf(
                "Checked on the way: %,d lists, %,d streams, and %,d ids that local copies answered%n",
                findings.listsChecked.sum(), findings.streamsOpened.sum(), findings.answersFromCopies.sum());
        System.out.printf(
                "Moderated: %,d rounds of rules, merges and erasures, with %,d refusals checked%n",
                findings.moderated.sum(), findings.rulesChecked.sum());
        findings.printBroken();
        System.out.println((findings.passed() ? "PASSED" : "FAILED") + " with seed " + seed);
    }
}
