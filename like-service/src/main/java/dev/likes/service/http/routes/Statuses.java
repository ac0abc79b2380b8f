package dev.likes.service.http.routes;

import static java.util.stream.Collectors.toSet;

import dev.likes.service.engine.Engine;
import dev.likes.service.engine.Items;
import dev.likes.service.feeds.lists.Lists;
import dev.likes.service.http.access.Caller;
import dev.likes.service.http.access.ReadAllowance;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.TypeChanged;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Counts, "did I like these", and who else did, as one caller may see them. */
@Component
class Statuses {

    private static final int MOST_LIKERS = 10;
    private static final int MOST_IDS_WITH_LIKERS = 100;
    private static final int MOST_AMONG = 200;
    private static final int MOST_PAIRS = 2000;

    private final BizTypes types;
    private final IdReader ids;
    private final Items items;
    private final Engine engine;
    private final Lists lists;
    private final ReadAllowance allowance;

    Statuses(BizTypes types, IdReader ids, Items items, Engine engine, Lists lists, ReadAllowance allowance) {
        this.types = types;
        this.ids = ids;
        this.items = items;
        this.engine = engine;
        this.lists = lists;
        this.allowance = allowance;
    }

    /** The ids are read late, so that a caller without rights learns that first. The last three ask who gave a reaction. */
    record Query(
            String bizType,
            Function<BizType, List<Id>> items,
            @Nullable String likers,
            @Nullable JsonNode among,
            @Nullable String reaction) {}

    CompletableFuture<byte[]> of(Caller caller, Query query, Deadline deadline) {
        return TypeChanged.repeating(() -> {
            BizType type = caller.requireAccessTo(types.named(query.bizType()));
            if (query.likers() != null || query.among() != null) {
                return withUsers(caller, caller.requireLikersOf(type.reaction(query.reaction())), query, deadline);
            }
            List<Id> asked = query.items().apply(type);
            return allowance
                    .within(caller, asked.size() * type.reactions().width(), () -> read(caller, type, asked, deadline))
                    .thenApply(seen -> Replies.statuses(type, asked, seen.statuses(), Map.of()));
        });
    }

    CompletableFuture<Items.Seen> read(Caller caller, BizType type, List<Id> asked, Deadline deadline) {
        return items.read(type, asked, caller.user().number(), caller.audience(), deadline);
    }

    private CompletableFuture<byte[]> withUsers(Caller caller, Reaction reaction, Query query, Deadline deadline) {
        BizType type = reaction.type();
        List<Id> asked = query.items().apply(type);
        int each = query.likers() == null ? 0 : likersForEach(query.likers(), asked.size());
        List<Id> friends = query.among() == null ? List.of() : usersIn(query.among(), asked.size());
        int lookups = asked.size()
                * (type.reactions().width() * (1 + friends.size()) + (each == 0 ? 0 : ReadAllowance.LOOKUPS_OF_A_LIST));
        return allowance.within(
                caller,
                lookups,
                () -> read(caller, type, asked, deadline).thenCompose(seen -> {
                    // This leaves out what is hidden from the caller.
                    List<Long> liked = IntStream.range(0, asked.size())
                            .filter(i -> seen.statuses().get(i).count(reaction.place()) > 0)
                            .mapToObj(i -> seen.items().get(i).number())
                            .distinct()
                            .toList();
                    return lists.newestLikers(reaction, each == 0 ? List.of() : liked, each, deadline)
                            .thenCombine(among(reaction, liked, friends, deadline), (newest, among) -> {
                                Map<String, IntFunction<List<Id>>> users = new LinkedHashMap<>();
                                if (each > 0) {
                                    users.put(
                                            "likers",
                                            i -> newest
                                                    .getOrDefault(
                                                            seen.items().get(i).number(), List.of())
                                                    .stream()
                                                    .map(Listed::id)
                                                    .toList());
                                }
                                if (query.among() != null) {
                                    users.put(
                                            "among",
                                            i -> friends.stream()
                                                    .filter(user -> among.contains(new LikeKey(
                                                            seen.items().get(i).number(), user.number())))
                                                    .toList());
                                }
                                return Replies.statuses(type, asked, seen.statuses(), users);
                            });
                }));
    }

    /** The pairs of an item and a user who has given it the reaction. */
    private CompletableFuture<Set<LikeKey>> among(
            Reaction reaction, List<Long> liked, List<Id> users, Deadline deadline) {
        List<LikeKey> pairs = users.stream()
                .flatMap(user -> liked.stream().map(item -> new LikeKey(item, user.number())))
                .toList();
        return engine.read(reaction.type(), pairs, deadline)
                .thenApply(found -> IntStream.range(0, pairs.size())
                        .filter(i -> found.get(i).holds(reaction.place()))
                        .mapToObj(pairs::get)
                        .collect(toSet()));
    }

    private List<Id> usersIn(JsonNode among, int items) {
        List<Id> users = RequestIds.inBody("among", among, MOST_AMONG).stream()
                .map(user -> ids.user("among", user))
                .distinct()
                .toList();
        if (users.size() * items > MOST_PAIRS) {
            throw new Refusal(
                    Reason.TOO_MANY_IDS,
                    "bizIds and among make " + users.size() * items + " pairs, but the limit is " + MOST_PAIRS);
        }
        return users;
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
