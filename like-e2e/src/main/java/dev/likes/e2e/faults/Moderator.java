package dev.likes.e2e.faults;

import static dev.likes.testkit.Waiting.inParallel;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.Waiting;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Locks, hides, blocks, merges and erases beside the clients' clicks, on a type and users of its own. It checks that a rule holds on
 * any instance, at once and after later faults (P15), and that its merges and erasures leave just the likes that they should (P16).
 */
final class Moderator {

    /** Write-through, so that no loss is excused. */
    static final String TYPE = "thread";

    private static final int LIKES_OF_A_MERGED_ITEM = 300;
    private static final int CLICKERS = 6;

    /** An instance refuses a third. */
    private static final Semaphore IMPORTS = new Semaphore(2);

    private final Stage stage;
    private final Findings findings;
    private final Random random;
    private final List<Rule> rules = new ArrayList<>();

    /** Groups of users of whom exactly one must like the item in the end. */
    private final Map<Long, Set<Set<Long>>> expected = new HashMap<>();

    private long lastId;

    /** A like that has to be refused from now on. */
    private record Rule(Function<LikeHttp, Http.Reply> like, String code) {}

    Moderator(Stage stage, Findings findings, int index, long seed) {
        this.stage = stage;
        this.findings = findings;
        this.random = new Random(seed);
        this.lastId = (index + 1) * 1_000_000_000_000L;
    }

    void step() {
        switch (random.nextInt(4)) {
            case 0 -> setRules();
            case 1 -> mergeItems();
            case 2 -> mergeUsers();
            default ->
                random.ints(rules.isEmpty() ? 0 : 10, 0, Math.max(1, rules.size()))
                        .forEach(i -> check(rules.get(i)));
        }
        findings.moderated.increment();
    }

    /** Once the faults have ended. A job that was cut off may take a moment more. */
    void checkStore() {
        rules.forEach(this::check);
        List<Long> wrong = Patience.until(Duration.ofMinutes(1), this::wrongItems, List::isEmpty);
        wrong.forEach(
                item -> findings.broke("P16: a merge or an erasure lost, revived or left a like", "item " + item));
    }

    private void setRules() {
        long item = ++lastId;
        long user = ++lastId;
        Function<LikeHttp, Http.Reply> like = service -> service.trySet(TYPE, item, user, true);
        switch (random.nextInt(4)) {
            case 0 -> add(service -> service.setItem(TYPE, item, "{\"state\":\"locked\"}"), like, "item-locked");
            case 1 -> add(service -> service.setItem(TYPE, item, "{\"state\":\"hidden\"}"), like, "unknown-item");
            case 2 -> add(service -> service.setItem(TYPE, item, "{\"owner\":" + user + "}"), like, "own-item");
            default -> add(service -> service.setBlocked(user, true), like, "user-blocked");
        }
        expected.put(item, Set.of());
    }

    /** Users take their likes back, give new ones, and are erased, while the item is merged. */
    private void mergeItems() {
        long old = ++lastId;
        long target = ++lastId;
        long first = lastId + 1;
        lastId += LIKES_OF_A_MERGED_ITEM + CLICKERS;
        long newcomers = first + LIKES_OF_A_MERGED_ITEM;
        String csv = LongStream.range(first, newcomers)
                .mapToObj(user -> old + "," + user)
                .collect(joining("\n", "biz_id,user_id\n", "\n"));
        IMPORTS.acquireUninterruptibly();
        try {
            acknowledged(service -> service.importCsv(TYPE, csv));
        } finally {
            IMPORTS.release();
        }
        inParallel(CLICKERS + 2, CLICKERS + 2, i -> {
            if (i == CLICKERS + 1) {
                return mergeOnce(old, target);
            }
            Waiting.pause(Duration.ofMillis(20L * i));
            if (i == CLICKERS) {
                return acknowledged(service -> service.erase(first + i));
            }
            acknowledged(service -> service.trySet(TYPE, old, first + i, false));
            return acknowledged(service -> service.trySet(TYPE, old, newcomers + i, true));
        });
        expected.put(old, Set.of());
        expected.put(
                target,
                LongStream.rangeClosed(first + CLICKERS + 1, lastId)
                        .mapToObj(Set::of)
                        .collect(toSet()));
    }

    /** It is not repeated once it has begun, so the service has to finish one that is cut off. */
    private JsonNode mergeOnce(long old, long target) {
        while (true) {
            answer(stage.anyInstance(random), service -> service.mergeItems(TYPE, old, target));
            JsonNode item = acknowledged(service -> service.service().get("/api/v1/items/" + TYPE + "/" + old));
            if (item.has("into")) {
                return item;
            }
        }
    }

    /** Two users who like one item are merged into each other at once. */
    private void mergeUsers() {
        long item = ++lastId;
        List<Long> users = List.of(lastId + 1, lastId + 2);
        lastId += 2;
        Instant before = Instant.now().minusSeconds(1);
        users.forEach(user -> acknowledged(service -> service.trySet(TYPE, item, user, true)));
        inParallel(2, 2, i -> acknowledged(service -> service.mergeUsers(users.get(i), users.get(1 - i))));
        rules.add(new Rule(
                service -> service.signedIn(users.get(0), before).send("PUT", "/api/v1/likes/" + TYPE + "/" + item),
                "bad-credentials"));
        check(rules.get(rules.size() - 1));
        expected.put(item, Set.of(Set.copyOf(users)));
    }

    private void add(Function<LikeHttp, Http.Reply> setRule, Function<LikeHttp, Http.Reply> like, String code) {
        acknowledged(setRule);
        var rule = new Rule(like, code);
        rules.add(rule);
        check(rule);
    }

    private void check(Rule rule) {
        Http.Reply reply = answered(rule.like());
        if (!reply.json().path("code").asString("").equals(rule.code())) {
            findings.broke(
                    "P15: a rule did not hold",
                    reply.response().request() + " gave " + reply.text() + ", and not " + rule.code());
        }
        findings.rulesChecked.increment();
    }

    private List<Long> wrongItems() {
        Map<Long, Set<Long>> records = stage.deployment.database().records(TYPE);
        return expected.keySet().stream()
                .filter(item -> {
                    Set<Long> users = records.getOrDefault(item, Set.of());
                    Set<Set<Long>> groups = requireNonNull(expected.get(item));
                    return users.size() != groups.size()
                            || groups.stream().anyMatch(group -> Collections.disjoint(group, users));
                })
                .toList();
    }

    private JsonNode acknowledged(Function<LikeHttp, Http.Reply> request) {
        Http.Reply reply = answered(request);
        if (reply.status() != 200) {
            findings.broke(
                    "API: a reply was neither 200 nor 503", reply.response().request() + " " + reply.text());
        }
        return reply.json();
    }

    /** Repeats a request until its outcome is known. */
    private Http.Reply answered(Function<LikeHttp, Http.Reply> request) {
        Instant giveUp = Instant.now().plus(Duration.ofMinutes(5));
        while (Instant.now().isBefore(giveUp)) {
            Http.Reply reply = answer(stage.anyInstance(random), request);
            if (reply != null) {
                return reply;
            }
        }
        throw new AssertionError("A moderator's request was refused for five minutes");
    }

    private static Http.@Nullable Reply answer(LikeHttp service, Function<LikeHttp, Http.Reply> request) {
        try {
            Http.Reply reply = request.apply(service);
            if (reply.status() != 503) {
                return reply;
            }
        } catch (UncheckedIOException instanceIsDown) {
            // As unknown as after a 503.
        }
        Waiting.pause(Duration.ofMillis(200));
        return null;
    }
}
