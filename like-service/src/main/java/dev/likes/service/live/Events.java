package dev.likes.service.live;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.likes.service.batching.Deadline;
import dev.likes.service.cache.ItemLookup;
import dev.likes.service.like.Statuses;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The text of events. An item's JSON is made once, and shared by all streams that show it. */
final class Events {

    /** A comment, which keeps proxies from closing a quiet stream. */
    static final String HEARTBEAT = ":\n\n";

    /** The service's own mapper follows {@code spring.jackson.*}, which could put line breaks into an event. */
    private static final JsonMapper JSON = new JsonMapper();

    private Events() {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Item(String bizId, long count, @Nullable Map<String, Long> counts) {}

    /** The JSON of each item as it is now. */
    static List<String> items(Statuses statuses, BizType type, List<Id> items, Statuses.Reader reader) {
        Map<Long, ItemLookup> found = statuses.of(type, items, reader, Deadline.forRequest());
        return items.stream()
                .map(item -> {
                    ItemLookup lookup = requireNonNull(found.get(item.number()));
                    return JSON.writeValueAsString(new Item(
                            item.text(),
                            lookup.first().count(),
                            type.reactions()
                                    .counts(place ->
                                            lookup.reactions().get(place).count())));
                })
                .toList();
    }

    static String counts(List<String> items) {
        return "event: counts\ndata: {\"items\":[" + String.join(",", items) + "]}\n\n";
    }
}
