package dev.likes.service.feeds.live;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.likes.service.engine.Items;
import dev.likes.service.model.Audience;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Status;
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

    /**
     * An item's JSON for services, and for the public.
     *
     * @param merged whether the counts are another item's, so that no change of this one tells of theirs
     */
    record Counts(String truth, String shown, boolean merged) {

        String json(Audience audience) {
            return audience == Audience.SERVICES ? truth : shown;
        }
    }

    /** Each item as it is now. */
    static CompletableFuture<List<Counts>> items(Items reader, BizType type, List<Id> items, Deadline deadline) {
        return reader.read(type, items, LikeKey.NO_USER, Audience.SERVICES, deadline)
                .thenApply(seen -> IntStream.range(0, items.size())
                        .mapToObj(i -> {
                            Status status = seen.statuses().get(i);
                            String truth = json(type, items.get(i), status);
                            return new Counts(
                                    truth,
                                    Audience.PUBLIC.sees(type, status.rule())
                                            ? truth
                                            : json(type, items.get(i), status.seenBy(Audience.PUBLIC, type)),
                                    !seen.items().get(i).equals(items.get(i)));
                        })
                        .toList());
    }

    private static String json(BizType type, Id item, Status status) {
        return JSON.writeValueAsString(
                new Item(item.text(), status.count(0), type.reactions().counts(status::count)));
    }

    static String counts(List<String> items) {
        return "event: counts\ndata: {\"items\":[" + String.join(",", items) + "]}\n\n";
    }
}
