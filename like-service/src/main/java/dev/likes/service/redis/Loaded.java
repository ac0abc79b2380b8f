package dev.likes.service.redis;

import dev.likes.service.model.ItemRule;
import dev.likes.service.model.ReactionPage;
import java.util.List;
import java.util.Map;

/** What the store had of an item after its stamp: its rule, its count in each reaction, and the users of some pages. */
public record Loaded(long bizId, Stamp stamp, ItemRule rule, List<Long> counts, Map<ReactionPage, List<Long>> pages) {

    /** About how many keys and arguments it adds to a call. */
    int values() {
        return 3
                + counts.size()
                + pages.values().stream().mapToInt(users -> 3 + users.size()).sum();
    }

    /** Of the page that it has of this reaction. */
    int depth(int place) {
        return pages.keySet().stream()
                .filter(page -> page.place() == place)
                .mapToInt(page -> page.page().depth())
                .max()
                .orElse(0);
    }

    /** As {@code installing.lua} takes them. What was stamped in another epoch is left out. */
    static void addTo(Call call, List<Loaded> all) {
        List<Loaded> valid = all.stream()
                .filter(item -> item.stamp.epoch() == call.names().epoch())
                .distinct()
                .toList();
        call.arg(valid.size());
        for (Loaded item : valid) {
            call.arg(item.stamp.time() + Stamp.MINIMUM_RESIDENCE.toMillis())
                    .arg(item.bizId)
                    .arg(RuleTexts.of(item.rule));
            item.counts.forEach(call::arg);
            call.arg(item.pages.size());
            item.pages.forEach((page, users) -> {
                call.path(page.place(), page.page()).arg(page.page().depth()).arg(users.size());
                users.forEach(call::arg);
            });
        }
    }
}
