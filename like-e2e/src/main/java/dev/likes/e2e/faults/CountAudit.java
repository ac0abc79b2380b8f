package dev.likes.e2e.faults;

import static dev.likes.e2e.faults.Patience.answerTo;
import static java.util.stream.Collectors.toMap;

import dev.likes.testkit.LikeHttp;
import dev.likes.testkit.TextHttp;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Compares the records with every place that shows their count: the store, the API, the streams and the consumers' columns. */
record CountAudit(Stage stage, Findings findings, Watchers watchers, WebhookColumn webhook) {

    private static final Duration COLUMN_PATIENCE = Duration.ofSeconds(90);
    private static final Duration STREAM_PATIENCE = Duration.ofSeconds(30);

    void check(String type, String reaction, Map<Long, Set<Long>> holders, Map<Long, Long> stored) {
        String what = Reactions.stored(type, reaction);
        Map<Long, Long> expected = Stage.items().stream().collect(toMap(item -> item, item ->
                (long) holders.getOrDefault(item, Set.of()).size()));
        compare("P4: a stored count differs from its records", what, expected, stored);
        List<String> bizIds =
                Stage.items().stream().map(item -> Spelling.item(type, item)).toList();
        for (int i : stage.places()) {
            LikeHttp instance = stage.instance(i);
            Map<Long, Long> counts = new HashMap<>();
            answerTo(() -> new TextHttp(instance, type).items(instance.service(), bizIds))
                    .forEach((id, item) ->
                            counts.put(Spelling.numberIn(type, id), Reactions.countInStatus(item, reaction)));
            compare("P2: the API's count differs from the records", what, expected, counts);
            checkStream(i, type, reaction, expected);
        }
        compare(
                "P6: the consumer's column differs from the records",
                what,
                expected,
                settled(() -> stage.column(type, reaction), expected));
        compare(
                "P6: the webhook's column differs from the records",
                what,
                expected,
                settledWebhook(type, reaction, expected));
    }

    private void checkStream(int instance, String type, String reaction, Map<Long, Long> expected) {
        Map<Long, Long> watched = new HashMap<>(expected);
        watched.keySet().retainAll(Watchers.ITEMS);
        Map<Long, Long> last =
                Patience.until(STREAM_PATIENCE, () -> watchers.counts(instance, type, reaction), watched::equals);
        String what = Reactions.stored(type, reaction) + " on instance " + instance;
        if (last.keySet().equals(watched.keySet())) {
            compare("Streams: a last count differs from the records", what, watched, last);
        } else {
            findings.broke("Streams: none was open with all of its items", what + " has " + last);
        }
    }

    /** The receiver takes one message at a time, so it may be far behind. It has time for as long as messages come. */
    private Map<Long, Long> settledWebhook(String type, String reaction, Map<Long, Long> expected) {
        while (true) {
            int before = webhook.messages();
            Map<Long, Long> column = settled(
                    () -> {
                        webhook.catchUp();
                        return webhook.counts(type, reaction);
                    },
                    expected);
            if (!differs(column, expected) || webhook.messages() == before) {
                return column;
            }
        }
    }

    private static Map<Long, Long> settled(Supplier<Map<Long, Long>> column, Map<Long, Long> expected) {
        return Patience.until(COLUMN_PATIENCE, column, counts -> !differs(counts, expected));
    }

    /** A column that is made from events lacks the items that nobody has liked. */
    private static boolean differs(Map<Long, Long> column, Map<Long, Long> expected) {
        return expected.entrySet().stream()
                .anyMatch(item -> !column.getOrDefault(item.getKey(), 0L).equals(item.getValue()));
    }

    private void compare(String promise, String type, Map<Long, Long> expected, Map<Long, Long> actual) {
        expected.forEach((item, count) -> {
            if (!actual.getOrDefault(item, 0L).equals(count)) {
                findings.broke(promise, type + " " + item + " has " + actual.get(item) + ", not " + count);
            }
        });
    }
}
