package dev.likes.service.browse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.likes.service.batching.Chunks;
import dev.likes.service.batching.Deadline;
import dev.likes.service.follow.LocalLikers;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Listed;
import dev.likes.service.recovery.Recoveries;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Records;
import dev.likes.service.store.StoreBulkhead;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** The newest likers of many items: from this instance's copies, and else from each item's list. */
@Component
public class NewestLikers {

    /** Lists that one of the store's readers takes in turn. */
    private static final int ITEMS_PER_READ = 25;

    private final LocalLikers local;
    private final Unflushed unflushed;
    private final Records records;
    private final NameTable.Reader names;
    private final Recoveries recoveries;
    private final StoreBulkhead bulkhead;

    NewestLikers(
            LocalLikers local,
            Unflushed unflushed,
            Records records,
            NameTable names,
            Recoveries recoveries,
            StoreBulkhead bulkhead) {
        this.local = local;
        this.unflushed = unflushed;
        this.records = records;
        this.names = names.reader();
        this.recoveries = recoveries;
        this.bulkhead = bulkhead;
    }

    /**
     * Up to {@code each} likers of each item.
     *
     * @param inTurn runs the work that needs the store, when it is the caller's turn
     */
    public Map<Long, List<Listed>> of(
            BizType type, List<Long> items, int each, Deadline deadline, Consumer<Runnable> inTurn) {
        Map<Long, List<Listed>> found = new HashMap<>(2 * items.size());
        Map<Long, LocalLikers.Keeper> missing = new HashMap<>(0);
        recoveries
                .retrying(deadline, () -> {
                    List<Future<LocalLikers.Answer>> asked = new ArrayList<>();
                    type.byPartition(items, item -> item)
                            .forEach((partition, share) -> asked.add(local.request(partition, share, each)));
                    return asked.stream().map(deadline::awaitRedis).toList();
                })
                .forEach(answer -> {
                    found.putAll(answer.found());
                    missing.putAll(answer.missing());
                });
        if (!missing.isEmpty()) {
            inTurn.accept(() -> read(type, missing.keySet(), deadline).forEach((item, part) -> {
                requireNonNull(missing.get(item)).keep(part.rows(), part.next() == null);
                found.put(item, part.rows().stream().limit(each).toList());
            }));
        }
        return found;
    }

    private Map<Long, LikeList.Part> read(BizType type, Set<Long> items, Deadline deadline) {
        Map<Long, List<Change>> changes = unflushed
                .of(
                        type,
                        items.stream().map(type::partitionOf).collect(toSet()),
                        key -> items.contains(key.bizId()),
                        deadline)
                .stream()
                .collect(groupingBy(change -> change.key().bizId()));
        List<Supplier<Map<Long, LikeList.Part>>> reads = new ArrayList<>();
        for (List<Long> some : Chunks.of(List.copyOf(items), ITEMS_PER_READ)) {
            reads.add(() -> some.stream()
                    .collect(toMap(
                            item -> item,
                            item -> LikeList.ofItem(records, names, type, item)
                                    .read(
                                            changes.getOrDefault(item, List.of()),
                                            Records.After.START,
                                            LocalLikers.KEPT))));
        }
        Map<Long, LikeList.Part> all = new HashMap<>();
        bulkhead.readAll(deadline, reads).forEach(all::putAll);
        return all;
    }
}
