package dev.likes.service.feeds.live;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.LikeKey;
import dev.likes.service.runtime.threads.Deadline;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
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
    static CompletableFuture<List<String>> items(Engine engine, BizType type, List<Id> items, Deadline deadline) {
        List<LikeKey> keys = items.stream()
                .map(item -> new LikeKey(item.number(), LikeKey.NO_USER))
                .toList();
        return engine.read(type, keys, deadline)
                .thenApply(statuses -> IntStream.range(0, keys.size())
                        .mapToObj(i -> new Item(
                                items.get(i).text(),
                                statuses.get(i).count(0),
                                type.reactions().counts(statuses.get(i)::count)))
                        .map(JSON::writeValueAsString)
                        .toList());
    }

    static String counts(List<String> items) {
        return "event: counts\ndata: {\"items\":[" + String.join(",", items) + "]}\n\n";
    }
}
