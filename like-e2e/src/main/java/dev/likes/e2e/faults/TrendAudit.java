package dev.likes.e2e.faults;

import dev.likes.testkit.Http;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Compares trending with the records. A window that is longer than the run holds them all. */
record TrendAudit(Stage stage, Findings findings) {

    private static final int LIMIT = 100;

    /** A ranking may be 10 s older than the last flush. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    void check(String type, String reaction, Map<Long, Set<Long>> holders) {
        for (Duration window : Stage.windowsOf(type)) {
            String path = "/api/v1/rankings/%s?limit=%s&window=%sh%s"
                    .formatted(
                            type,
                            LIMIT,
                            window.toHours(),
                            reaction.equals(Reactions.LIKE) ? "" : "&reaction=" + reaction);
            if (stage.age().plus(PATIENCE.multipliedBy(2)).compareTo(window) > 0) {
                System.out.println("The run has outlasted the window of " + path + ", so only verifying checks it");
                continue;
            }
            for (int i : stage.places()) {
                Http instance = stage.instance(i).service();
                Patience.until(PATIENCE, () -> faultIn(instance.get(path), type, holders), Optional::isEmpty)
                        .ifPresent(fault ->
                                findings.broke("Trending: a ranking differs from the records", path + ": " + fault));
            }
        }
    }

    /** Items with equal counts may come in any order. */
    private static Optional<String> faultIn(Http.Reply reply, String type, Map<Long, Set<Long>> holders) {
        if (reply.status() != 200) {
            return Optional.of(reply.status() + " " + reply.text());
        }
        JsonNode items = reply.json().get("items");
        for (JsonNode item : items) {
            int records = holders.getOrDefault(
                            Spelling.numberIn(type, item.get("bizId").stringValue()), Set.of())
                    .size();
            if (item.get("count").intValue() != records) {
                return Optional.of(item + " has " + records + " records");
            }
        }
        List<Integer> given = items.valueStream()
                .distinct()
                .map(item -> item.get("count").intValue())
                .toList();
        List<Integer> highest = holders.values().stream()
                .map(Set::size)
                .sorted(Comparator.reverseOrder())
                .limit(LIMIT)
                .toList();
        return given.equals(highest) ? Optional.empty() : Optional.of("its counts are " + given + ", not " + highest);
    }
}
