package dev.likes.service.http.access;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Bounds what each caller from the public is reading at one time, so that none takes Redis and the store from the rest. A
 * look-up is one item in one reaction.
 */
@Component
public class ReadAllowance {

    /** What a page of a list, or an item's newest likers, count as. */
    public static final int LOOKUPS_OF_A_LIST = 20;

    private static final int MOST_LOOKUPS = 10_000;

    private final Map<Object, Integer> underWay = new ConcurrentHashMap<>();

    /** A caller with nothing else under way may send a request of any size. */
    public <T> CompletableFuture<T> within(Caller caller, int lookups, Supplier<CompletableFuture<T>> read) {
        if (caller.role() != Caller.Role.PUBLIC) {
            return read.get();
        }
        Object key = caller.address() != null ? caller.address() : caller.user().number();
        underWay.merge(key, lookups, (others, these) -> {
            if (others + these > MOST_LOOKUPS) {
                throw new Refusal(
                        Reason.RATE_LIMITED, "One caller may be asking about " + MOST_LOOKUPS + " counts at once");
            }
            return others + these;
        });
        return CompletableFuture.completedFuture(true)
                .thenCompose(admitted -> read.get())
                .whenComplete((result, failure) ->
                        underWay.computeIfPresent(key, (same, all) -> all == lookups ? null : all - lookups));
    }
}
