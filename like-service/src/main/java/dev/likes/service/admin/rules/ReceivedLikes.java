package dev.likes.service.admin.rules;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.likes.service.model.BizType;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.ItemTable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The likes on the items that a user owns, as of the last flush. */
@Component
public class ReceivedLikes {

    private final BizTypes types;
    private final ItemTable items;
    private final Pool store;

    ReceivedLikes(BizTypes types, ItemTable items, Pools pools) {
        this.types = types;
        this.items = items;
        this.store = pools.store();
    }

    /** For each type of which the user owns an item. */
    public record Received(Map<String, Sum> types) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Sum(long count, @Nullable Map<String, Long> counts) {}

    public CompletableFuture<Received> of(long userId) {
        return store.run(Deadline.forRequest(), () -> {
            List<Integer> owned = items.typesOwnedBy(userId);
            Map<String, Sum> sums = new TreeMap<>();
            for (BizType type : types.configured()) {
                if (owned.contains(type.id())) {
                    long[] counts = type.eachReaction().stream()
                            .mapToLong(reaction -> items.received(reaction, userId))
                            .toArray();
                    sums.put(type.name(), new Sum(counts[0], type.reactions().counts(place -> counts[place])));
                }
            }
            return new Received(sums);
        });
    }
}
