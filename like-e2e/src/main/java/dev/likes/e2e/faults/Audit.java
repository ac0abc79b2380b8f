package dev.likes.e2e.faults;

import static dev.likes.e2e.faults.Patience.answerTo;
import static dev.likes.testkit.Waiting.inParallel;
import static java.util.Objects.requireNonNull;
import static java.util.function.LongUnaryOperator.identity;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.likes.testkit.Database;
import dev.likes.testkit.TextHttp;
import dev.likes.testkit.Waiting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import tools.jackson.databind.JsonNode;

/**
 * Once the clients have stopped, compares the store's records with what was acknowledged, and the API's statuses with
 * the records. {@link CountAudit} and {@link TrendAudit} compare the counts and the rankings with the same records.
 */
final class Audit {

    /** Queries that arrive together share their calls to Redis and the store. */
    private static final int READERS = 32;

    private final Stage stage;
    private final Findings findings;
    private final WebhookColumn webhook;
    private final CountAudit countAudit;
    private final TrendAudit trendAudit;

    Audit(Stage stage, Findings findings, Watchers watchers) {
        this.stage = stage;
        this.findings = findings;
        this.webhook = new WebhookColumn(stage.receiver, findings);
        this.countAudit = new CountAudit(stage, findings, watchers, webhook);
        this.trendAudit = new TrendAudit(stage, findings);
    }

    /** The store's users of each item, by reaction. */
    private record Records(Map<String, Map<Long, Set<Long>>> byReaction) {

        List<String> heldBy(Client.Key key) {
            return byReaction.entrySet().stream()
                    .filter(reaction -> reaction.getValue()
                            .getOrDefault(key.item(), Set.of())
                            .contains(key.user()))
                    .map(Map.Entry::getKey)
                    .toList();
        }
    }

    /** What must hold at all times, and so is checked while the clients still write. */
    void checkMeanwhile() {
        webhook.catchUp();
        long holders =
                stage.deployment.database().holdersOfBoth(Stage.EXCLUSIVE, Reactions.stored(Stage.EXCLUSIVE, "down"));
        if (holders > 0) {
            findings.broke("P9: the store had users with both votes", holders + " users");
        }
    }

    void check(Map<Client.Key, Client.Write> acknowledged) {
        Waiting.eventually(stage.instance(0)::flush);
        checkMeanwhile();
        Database database = stage.deployment.database();
        for (String type : Stage.TYPES) {
            LongUnaryOperator items = type.equals(Stage.TEXT) ? through(database.itemNames(type)) : identity();
            LongUnaryOperator users = type.equals(Stage.TEXT) ? through(database.userNames()) : identity();
            var records = new Records(new HashMap<>());
            for (String reaction : Reactions.of(type)) {
                Map<Long, Set<Long>> holders = new HashMap<>();
                database.records(Reactions.stored(type, reaction))
                        .forEach((item, stored) -> holders.put(
                                items.applyAsLong(item),
                                stored.stream().map(users::applyAsLong).collect(toSet())));
                Map<Long, Long> counts = new HashMap<>();
                database.counts(Reactions.stored(type, reaction))
                        .forEach((item, count) -> counts.put(items.applyAsLong(item), count));
                countAudit.check(type, reaction, holders, counts);
                trendAudit.check(type, reaction, holders);
                records.byReaction().put(reaction, holders);
            }
            checkRecords(type, records, acknowledged);
            checkVerdict(type);
            checkStatuses(type, records, acknowledged.keySet());
        }
        System.out.printf("The webhook's receiver has confirmed %,d messages%n", webhook.messages());
    }

    /** The service's own check, which also covers the buckets of trending. */
    private void checkVerdict(String type) {
        JsonNode verdict = answerTo(() ->
                stage.instance(0).operator().post("/admin/v1/verify/" + type).ok());
        if (verdict.get("mismatches").longValue() > 0) {
            findings.broke("P4: verifying found mismatches", type + " " + verdict);
        }
    }

    /** From the store's number for a text id, by its stored name, to the run's own number. */
    private LongUnaryOperator through(Map<Long, String> names) {
        return stored -> {
            String name = names.get(stored);
            if (name == null) {
                findings.broke("Ids: a stored like or count lacks its name", Long.toString(stored));
                return stored;
            }
            return Spelling.numberIn(Stage.TEXT, name);
        };
    }

    private void checkRecords(String type, Records records, Map<Client.Key, Client.Write> acknowledged) {
        acknowledged.forEach((key, write) -> {
            if (key.type().equals(type) && !write.held().equals(findings.onlyOne(key, records.heldBy(key)))) {
                if (findings.excuses(type, write.sentAt(), write.acknowledgedAt())) {
                    findings.lost.increment();
                } else {
                    findings.broke("P3, P5: an acknowledged write is not in the store", key + " " + write);
                }
            }
        });
        records.byReaction()
                .values()
                .forEach(holders -> holders.forEach((item, users) -> users.stream()
                        .map(user -> new Client.Key(type, item, user))
                        .filter(key -> key.item() != Stage.MARKER && !acknowledged.containsKey(key))
                        .forEach(key -> findings.broke("P3: the store has a like that nobody gave", key.toString()))));
    }

    private void checkStatuses(String type, Records records, Set<Client.Key> keys) {
        List<List<Client.Key>> byUser = List.copyOf(keys.stream()
                .filter(key -> key.type().equals(type))
                .collect(groupingBy(Client.Key::user))
                .values());
        inParallel(byUser.size(), READERS, i -> {
            List<Client.Key> ofUser = byUser.get(i);
            var instance = new TextHttp(stage.instance(i), type);
            Map<String, JsonNode> items = answerTo(() -> instance.items(
                    instance.as(ofUser.get(0).userId()),
                    ofUser.stream().map(Client.Key::bizId).toList()));
            ofUser.stream()
                    .filter(key -> !Reactions.heldIn(requireNonNull(items.get(key.bizId())), type)
                            .equals(records.heldBy(key)))
                    .forEach(key -> findings.broke("P2: the API's status differs from the records", key.toString()));
            return i;
        });
    }
}
