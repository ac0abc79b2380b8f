package dev.likes.service.store.sql;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.UserHash;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.Records;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Inside a transaction of {@link SqlLedger}, these statements join it. */
final class SqlRecords implements Records, Records.Writer {

    /** With more keys, the optimizer can run out of {@code range_optimizer_max_mem_size} and scan instead. */
    static final int KEYS_PER_STATEMENT = 500;

    private final RecordMapper records;
    private final CountMapper counts;

    SqlRecords(RecordMapper records, CountMapper counts) {
        this.records = records;
        this.counts = counts;
    }

    @Override
    public Map<Long, ItemCount> counts(Reaction reaction, Collection<Long> items) {
        return inChunks(items, chunk -> counts.find(reaction.recordsId(), SqlValues.list(chunk)))
                .collect(toMap(ItemCount::bizId, count -> count));
    }

    @Override
    public Map<Long, Long> tally(Reaction reaction, Collection<Long> items) {
        return inChunks(items, chunk -> records.tally(reaction.recordsId(), SqlValues.list(chunk)))
                .collect(toMap(RecordMapper.Tally::bizId, RecordMapper.Tally::records));
    }

    @Override
    public Map<LikeKey, Like> existing(Reaction reaction, Collection<LikeKey> keys) {
        return inChunks(keys, chunk -> records.find(SqlValues.keys(reaction.recordsId(), chunk)))
                .collect(toMap(Like::key, like -> like));
    }

    @Override
    public List<Map<Long, Head>> heads(BizType type, Map<Long, Boolean> withUsers) {
        List<Long> types = type.eachReaction().stream()
                .map(reaction -> (long) reaction.recordsId())
                .toList();
        List<Map<Long, Head>> heads =
                types.stream().<Map<Long, Head>>map(each -> new HashMap<>()).toList();
        for (List<Long> items : Chunks.of(List.copyOf(withUsers.keySet()), KEYS_PER_STATEMENT)) {
            List<Long> joined = Stream.concat(Stream.of(0L), items.stream().filter(withUsers::get))
                    .toList();
            int limit = types.size() * (items.size() + joined.size() * Page.TYPICAL_USERS);
            List<CountMapper.HeadRow> rows =
                    counts.heads(SqlValues.list(types), SqlValues.list(items), SqlValues.list(joined), limit);
            for (CountMapper.HeadRow row : rows) {
                boolean read = row.count() <= Page.TYPICAL_USERS && withUsers.getOrDefault(row.bizId(), false);
                List<Long> users = heads.get(types.indexOf(row.typeId()))
                        .computeIfAbsent(row.bizId(), item -> new Head(row.count(), read ? new ArrayList<>() : null))
                        .users();
                if (users != null && row.userId() != LikeKey.NO_USER) {
                    users.add(row.userId());
                }
                if (rows.size() == limit || (users != null && users.size() > Page.MAX_USERS)) {
                    // A count is far below its records.
                    return Records.super.heads(type, withUsers);
                }
            }
        }
        return heads;
    }

    @Override
    public List<Like> inPages(Reaction reaction, Collection<Page> pages, int limit) {
        return inChunks(
                        pages,
                        chunk -> records.inRanges(
                                reaction.recordsId(),
                                SqlValues.ranges(chunk),
                                SqlValues.rows(
                                        chunk, page -> new long[] {page.bizId(), page.firstHash(), page.lastHash()}),
                                limit))
                .distinct()
                .limit(limit)
                .toList();
    }

    @Override
    public List<Like> scan(Reaction reaction, LikeKey after, int limit) {
        return records.scan(
                reaction.recordsId(),
                after.bizId(),
                after.hasUser() ? UserHash.of(after.userId()) : -1,
                after.userId(),
                limit);
    }

    @Override
    public List<Like> likesOfUser(Reaction reaction, long userId, After after, int limit) {
        return records.ofUser(reaction.recordsId(), userId, after, limit);
    }

    @Override
    public List<Like> likersOfItem(Reaction reaction, long bizId, After after, int limit) {
        return records.ofItem(reaction.recordsId(), bizId, after, limit);
    }

    @Override
    public List<ItemCount> top(Reaction reaction, int limit) {
        return counts.top(reaction.recordsId(), limit);
    }

    @Override
    public List<Long> countedItems(Reaction reaction, long afterBizId, int limit) {
        return counts.items(reaction.recordsId(), afterBizId, limit);
    }

    @Override
    public List<Long> recordedItems(Reaction reaction, long afterBizId, int limit) {
        return records.items(reaction.recordsId(), afterBizId, limit);
    }

    @Override
    public void insert(Reaction reaction, Collection<Like> likes) {
        if (!likes.isEmpty()) {
            records.insert(SqlValues.rows(likes, like -> new long[] {
                reaction.recordsId(), like.bizId(), UserHash.of(like.userId()), like.userId(), like.likedAt()
            }));
        }
    }

    @Override
    public void delete(Reaction reaction, Collection<LikeKey> keys) {
        Chunks.of(List.copyOf(keys), KEYS_PER_STATEMENT)
                .forEach(chunk -> records.delete(SqlValues.keys(reaction.recordsId(), chunk)));
    }

    @Override
    public void saveCounts(Reaction reaction, Collection<ItemCount> changed) {
        if (!changed.isEmpty()) {
            counts.save(SqlValues.rows(changed, count ->
                    new long[] {reaction.recordsId(), count.bizId(), count.count(), count.version()}));
        }
    }

    @Override
    public void deleteCount(Reaction reaction, long item) {
        counts.delete(reaction.recordsId(), item);
    }

    static <K, R> Stream<R> inChunks(Collection<K> keys, Function<List<K>, List<R>> query) {
        return Chunks.of(keys.stream().distinct().toList(), KEYS_PER_STATEMENT).stream()
                .flatMap(chunk -> query.apply(chunk).stream());
    }
}
