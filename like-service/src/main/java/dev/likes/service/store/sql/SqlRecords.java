package dev.likes.service.store.sql;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.batching.Chunks;
import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.UserHash;
import dev.likes.service.store.Records;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Inside a transaction of {@link SqlLedger}, these statements join it. */
final class SqlRecords implements Records {

    /** With more keys, the optimizer can run out of {@code range_optimizer_max_mem_size} and scan instead. */
    static final int KEYS_PER_STATEMENT = 500;

    private final RecordMapper records;
    private final CountMapper counts;

    SqlRecords(RecordMapper records, CountMapper counts) {
        this.records = records;
        this.counts = counts;
    }

    @Override
    public Map<Long, ItemCount> counts(BizType type, Collection<Long> items) {
        return inChunks(items, chunk -> counts.find(type.recordsId(), Numbers.list(chunk)))
                .collect(toMap(ItemCount::bizId, count -> count));
    }

    @Override
    public Map<Long, Long> tally(BizType type, Collection<Long> items) {
        return inChunks(items, chunk -> records.tally(type.recordsId(), Numbers.list(chunk)))
                .collect(toMap(RecordMapper.Tally::bizId, RecordMapper.Tally::records));
    }

    @Override
    public Map<LikeKey, Like> existing(BizType type, Collection<LikeKey> keys) {
        return inChunks(keys, chunk -> records.find(Numbers.keys(type.recordsId(), chunk)))
                .collect(toMap(Like::key, like -> like));
    }

    @Override
    public List<Like> inPages(BizType type, Collection<Page> pages, int limit) {
        return inChunks(
                        pages,
                        chunk -> records.inRanges(
                                type.recordsId(),
                                Numbers.ranges(chunk),
                                Numbers.rows(
                                        chunk, page -> new long[] {page.bizId(), page.firstHash(), page.lastHash()}),
                                limit))
                .distinct()
                .limit(limit)
                .toList();
    }

    @Override
    public List<Like> scan(BizType type, LikeKey after, int limit) {
        return records.scan(
                type.recordsId(),
                after.bizId(),
                after.hasUser() ? UserHash.of(after.userId()) : -1,
                after.userId(),
                limit);
    }

    @Override
    public List<Like> likesOfUser(BizType type, long userId, After after, int limit) {
        return records.ofUser(type.recordsId(), userId, after, limit);
    }

    @Override
    public List<Like> likersOfItem(BizType type, long bizId, After after, int limit) {
        return records.ofItem(type.recordsId(), bizId, after, limit);
    }

    @Override
    public List<ItemCount> top(BizType type, int limit) {
        return counts.top(type.recordsId(), limit);
    }

    @Override
    public List<Long> countedItems(BizType type, long afterBizId, int limit) {
        return counts.items(type.recordsId(), afterBizId, limit);
    }

    @Override
    public List<Long> recordedItems(BizType type, long afterBizId, int limit) {
        return records.items(type.recordsId(), afterBizId, limit);
    }

    void insert(BizType type, Collection<Like> likes) {
        if (!likes.isEmpty()) {
            records.insert(Numbers.rows(likes, like -> new long[] {
                type.recordsId(), like.bizId(), UserHash.of(like.userId()), like.userId(), like.likedAt()
            }));
        }
    }

    void delete(BizType type, Collection<LikeKey> keys) {
        Chunks.of(List.copyOf(keys), KEYS_PER_STATEMENT)
                .forEach(chunk -> records.delete(Numbers.keys(type.recordsId(), chunk)));
    }

    void saveCounts(BizType type, Collection<ItemCount> changed) {
        if (!changed.isEmpty()) {
            counts.save(Numbers.rows(
                    changed, count -> new long[] {type.recordsId(), count.bizId(), count.count(), count.version()}));
        }
    }

    void deleteCount(BizType type, long item) {
        counts.delete(type.recordsId(), item);
    }

    static <K, R> Stream<R> inChunks(Collection<K> keys, Function<List<K>, List<R>> query) {
        return Chunks.of(keys.stream().distinct().toList(), KEYS_PER_STATEMENT).stream()
                .flatMap(chunk -> query.apply(chunk).stream());
    }
}
