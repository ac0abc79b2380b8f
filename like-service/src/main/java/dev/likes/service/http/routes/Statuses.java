package dev.likes.service.http.routes;

import dev.likes.service.engine.Engine;
import dev.likes.service.feeds.lists.Lists;
import dev.likes.service.http.access.Caller;
import dev.likes.service.http.access.ReadAllowance;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Status;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.TypeChanged;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Counts, "did I like these", and the newest likers, as one caller may see them. */
@Component
class Statuses {

    private static final int MOST_LIKERS = 10;
    private static final int MOST_IDS_WITH_LIKERS = 100;

    private final BizTypes types;
    private final Engine engine;
    private final Lists lists;
    private final ReadAllowance allowance;

    Statuses(BizTypes types, Engine engine, Lists lists, ReadAllowance allowance) {
        this.types = types;
        this.engine = engine;
        this.lists = lists;
        this.allowance = allowance;
    }

    CompletableFuture<byte[]> of(
            Caller caller,
            String bizType,
            Function<BizType, List<Id>> itemsOf,
            @Nullable String likers,
            Deadline deadline) {
        return TypeChanged.repeating(() -> {
            BizType type = caller.requireAccessTo(types.named(bizType));
            if (likers != null) {
                caller.requireLikersOf(type.like());
            }
            List<Id> items = itemsOf.apply(type);
            int each = likers == null ? 0 : likersForEach(likers, items.size());
            int lookups = items.size() * (type.reactions().width() + (each == 0 ? 0 : ReadAllowance.LOOKUPS_OF_A_LIST));
            return allowance.within(
                    caller,
                    lookups,
                    () -> read(caller, type, items, deadline)
                            .thenCompose(found -> each == 0
                                    ? CompletableFuture.completedFuture(Replies.statuses(type, items, found, null))
                                    : newest(type, items, found, each, deadline)
                                            .thenApply(newest -> Replies.statuses(type, items, found, newest))));
        });
    }

    CompletableFuture<List<Status>> read(Caller caller, BizType type, List<Id> items, Deadline deadline) {
        List<LikeKey> keys = new ArrayList<>(items.size());
        items.forEach(item -> keys.add(new LikeKey(item.number(), caller.user().number())));
        return engine.read(type, keys, deadline);
    }

    private CompletableFuture<Map<Long, List<Listed>>> newest(
            BizType type, List<Id> items, List<Status> found, int each, Deadline deadline) {

        List<Long> liked = IntStream.range(0, items.size())
                .filter(i -> found.get(i).count(0) > 0)
                .mapToObj(i -> items.get(i).number())
                .toList();
        return lists.newestLikers(type, liked, each, deadline);
    }

    private static int likersForEach(String text, int items) {
        long each = Id.numberIn(text).orElse(0);
        if (each < 1 || each > MOST_LIKERS) {
            throw Refusal.invalid(
                    "likers must be a number from 1 to " + MOST_LIKERS + ", but is " + Refusal.quote(text));
        }
        if (items > MOST_IDS_WITH_LIKERS) {
            throw new Refusal(
                    Reason.TOO_MANY_IDS,
                    "bizIds has " + items + " ids, but with likers the limit is " + MOST_IDS_WITH_LIKERS);
        }
        return (int) each;
    }
}
