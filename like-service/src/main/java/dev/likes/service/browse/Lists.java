package dev.likes.service.browse;

import dev.likes.service.batching.Deadline;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Records;
import dev.likes.service.store.StoreBulkhead;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Pages of a user's likes and of an item's likers, newest first, flushed or not. */
@Component
class Lists {

    private final Records records;
    private final NameTable.Reader names;
    private final Unflushed unflushed;
    private final StoreBulkhead bulkhead;

    Lists(Records records, NameTable names, Unflushed unflushed, StoreBulkhead bulkhead) {
        this.records = records;
        this.names = names.reader();
        this.unflushed = unflushed;
        this.bulkhead = bulkhead;
    }

    /** Some rows of a list, and the cursor for the rest, if there is any. */
    record Slice<T>(List<T> items, @Nullable String next) {}

    record LikedItem(String bizId, Instant likedAt) {}

    record Liker(String userId, Instant likedAt) {}

    Slice<LikedItem> ofUser(BizType type, long userId, Paging paging) {
        return slice(
                LikeList.ofUser(records, names, type, userId),
                type,
                type.allPartitions(),
                key -> key.userId() == userId,
                paging,
                LikedItem::new);
    }

    Slice<Liker> ofItem(BizType type, long bizId, Paging paging) {
        return slice(
                LikeList.ofItem(records, names, type, bizId),
                type,
                List.of(type.partitionOf(bizId)),
                key -> key.bizId() == bizId,
                paging,
                Liker::new);
    }

    private <T> Slice<T> slice(
            LikeList list,
            BizType type,
            List<Partition> partitions,
            Predicate<LikeKey> concerns,
            Paging paging,
            BiFunction<String, Instant, T> row) {
        Deadline deadline = Deadline.forRequest();
        if (paging.consistent()) {
            unflushed.flush(type, deadline);
        }
        List<Change> changes = paging.consistent() ? List.of() : unflushed.of(type, partitions, concerns, deadline);
        LikeList.Part part = bulkhead.read(deadline, () -> list.read(changes, paging.after(), paging.limit()));
        return new Slice<>(
                part.rows().stream()
                        .map(like -> row.apply(like.id().text(), Instant.ofEpochMilli(like.likedAt())))
                        .toList(),
                part.next() == null ? null : Cursors.write(part.next()));
    }
}
