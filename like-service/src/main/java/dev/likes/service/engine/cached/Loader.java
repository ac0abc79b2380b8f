package dev.likes.service.engine.cached;

import static java.util.Objects.requireNonNull;

import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.ReactionPage;
import dev.likes.service.model.Status;
import dev.likes.service.redis.Answer;
import dev.likes.service.redis.Loaded;
import dev.likes.service.redis.Lookup;
import dev.likes.service.redis.Stamp;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Lanes;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.PageReader;
import dev.likes.service.store.Records;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Reads from the store what Redis lacked: all that is waiting, together, and each page once. In SQL, one query brings the
 * counts, and the only page of a small item. Further queries read the pages of large items, any rules, and the likes of users
 * whose pages are not wanted.
 */
@Component
class Loader {

    /** More could outlast the statement's time limit, and the stamps. */
    private static final int LOOKUPS_PER_LOAD = 1000;

    private static final int LOOKUPS_OF_A_PAGE = 5;

    private final Records records;
    private final ItemTable items;
    private final MeterRegistry meters;
    private final Lanes<Partition, Asked, List<Found>> lanes;

    Loader(Records records, ItemTable items, Pools pools, MeterRegistry meters) {
        this.records = records;
        this.items = items;
        this.meters = meters;
        this.lanes = new Lanes<>(
                pools.store(), LOOKUPS_PER_LOAD, Asked::lookups, (partition, asked) -> load(partition.type(), asked));
    }

    /** A like key that Redis could not answer in every reaction. With a stamp, what is read may be installed. */
    record Miss(LikeKey key, Lookup cached, @Nullable Stamp stamp, boolean wantsPages) {}

    record Found(Status status, @Nullable Loaded loaded) {}

    private record Asked(List<Miss> misses, int lookups) {}

    /** What the store has of one reaction. */
    private record Stored(
            Map<Long, Records.Head> heads,
            Map<LikeKey, Page> pageOf,
            Map<Page, List<Long>> pages,
            Set<LikeKey> holders) {

        long count(LikeKey key) {
            return heads.getOrDefault(key.bizId(), Records.Head.NONE).count();
        }
    }

    CompletableFuture<List<Found>> load(Partition partition, List<Miss> misses, Deadline deadline) {
        meters.counter("likes.cache.misses", "type", partition.type().name()).increment(misses.size());
        int width = partition.type().reactions().width();
        int lookups = misses.stream()
                .mapToInt(miss -> Math.max(width, miss.wantsPages() ? LOOKUPS_OF_A_PAGE : 0))
                .sum();
        return lanes.submit(partition, new Asked(misses, lookups), deadline);
    }

    private List<List<Found>> load(BizType type, List<Asked> asked) {
        List<Miss> misses =
                asked.stream().flatMap(each -> each.misses().stream()).toList();
        Map<Long, Boolean> withUsers = new HashMap<>();
        misses.forEach(miss -> withUsers.merge(
                miss.key().bizId(), miss.wantsPages() && miss.key().hasUser(), Boolean::logicalOr));
        Records.Heads heads = records.heads(type, withUsers);
        LongFunction<ItemRule> rules = items.rules(type, heads.ruled());
        List<Stored> stored = type.eachReaction().stream()
                .map(reaction -> read(reaction, heads.byReaction().get(reaction.place()), misses))
                .toList();
        return asked.stream()
                .map(each -> each.misses().stream()
                        .map(miss ->
                                found(type, miss, stored, rules.apply(miss.key().bizId())))
                        .toList())
                .toList();
    }

    private Stored read(Reaction reaction, Map<Long, Records.Head> heads, List<Miss> misses) {
        var stored = new Stored(heads, new HashMap<>(), new HashMap<>(), new HashSet<>());
        int place = reaction.place();
        Map<LikeKey, Integer> depths = new HashMap<>();
        List<LikeKey> singly = new ArrayList<>();
        for (Miss miss : misses) {
            Records.Head head = heads.getOrDefault(miss.key().bizId(), Records.Head.NONE);
            Answer cached = miss.cached().reactions().get(place);
            // A reaction that nobody holds needs no page.
            boolean unheld = head.count() == 0
                    && !cached.hasCount()
                    && !reaction.type().reactions().isEmpty();
            if (cached.isKnown() || !miss.key().hasUser() || unheld) {
                continue;
            }
            if (head.users() != null) {
                stored.pages().put(Page.root(miss.key().bizId()), head.users());
            }
            if (miss.wantsPages()) {
                depths.put(miss.key(), Math.max(cached.depth(), Page.depthFor(head.count())));
            } else if (head.count() > 0) {
                singly.add(miss.key());
            }
        }
        readPages(reaction, depths, stored);
        stored.holders().addAll(records.existing(reaction, singly).keySet());
        return stored;
    }

    /** Reads each like key's page, a level deeper each time that it turns out too big. */
    private void readPages(Reaction reaction, Map<LikeKey, Integer> depths, Stored stored) {
        while (!depths.isEmpty()) {
            Set<Page> unread = new HashSet<>();
            depths.forEach((key, depth) -> unread.add(Page.of(key, depth)));
            unread.removeAll(stored.pages().keySet());
            stored.pages().putAll(new PageReader(records, reaction).read(unread));
            depths.forEach((key, depth) -> {
                List<Long> users = stored.pages().get(Page.of(key, depth));
                if (users != null) {
                    stored.pageOf().put(key, Page.of(key, depth));
                }
                if (users != null && users.contains(key.userId())) {
                    stored.holders().add(key);
                }
            });
            depths.entrySet()
                    .removeIf(key ->
                            key.getValue() == Page.MAX_DEPTH || stored.pageOf().containsKey(key.getKey()));
            depths.replaceAll((key, depth) -> depth + 1);
        }
    }

    private static Found found(BizType type, Miss miss, List<Stored> stored, ItemRule rule) {
        long[] counts = new long[stored.size()];
        int held = 0;
        Map<ReactionPage, List<Long>> pages = new HashMap<>(2);
        for (int place = 0; place < counts.length; place++) {
            Answer cached = miss.cached().reactions().get(place);
            Stored reaction = stored.get(place);
            counts[place] = cached.hasCount() ? cached.count() : reaction.count(miss.key());
            boolean holds = cached.isKnown()
                    ? cached.kind() == Answer.Kind.YES
                    : reaction.holders().contains(miss.key());
            if (holds && held != 0 && type.reactions().exclusive()) {
                // The reactions were read one after another, so a switch meanwhile can show as both. Either was true.
                counts[place] = Math.max(0, counts[place] - 1);
            } else if (holds) {
                held |= 1 << place;
            }
            Page page = reaction.pageOf().get(miss.key());
            if (page != null) {
                pages.put(
                        new ReactionPage(place, page),
                        requireNonNull(reaction.pages().get(page)));
            }
        }
        List<Long> storedCounts =
                stored.stream().map(reaction -> reaction.count(miss.key())).toList();
        return new Found(
                new Status(counts, held, miss.cached().hasRule() ? miss.cached().rule() : rule),
                miss.stamp() == null ? null : new Loaded(miss.key().bizId(), miss.stamp(), rule, storedCounts, pages));
    }
}
