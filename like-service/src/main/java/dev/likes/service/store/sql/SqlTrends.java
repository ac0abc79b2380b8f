package dev.likes.service.store.sql;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.batching.Chunks;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import dev.likes.service.store.Trends;
import java.io.Reader;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Inside a transaction of {@link SqlLedger}, these statements join it. */
final class SqlTrends implements Trends {

    private final TrendMapper trends;
    private final WindowMapper windows;

    SqlTrends(TrendMapper trends, WindowMapper windows) {
        this.trends = trends;
        this.windows = windows;
    }

    @Override
    public Reader reader(BizType type) {
        return new Reader() {
            @Override
            public Map<Long, Stored> storedTrends(Window window, Collection<Long> items) {
                return SqlRecords.inChunks(
                                items, chunk -> trends.find(type.recordsId(), window.seconds(), Numbers.list(chunk)))
                        .collect(toMap(TrendMapper.Row::bizId, TrendMapper.Row::stored));
            }

            @Override
            public Map<Long, Trend> countedTrends(Window window, Collection<Long> items) {
                long width = window.bucketMillis();
                Map<Long, Trend> counted = new HashMap<>();
                SqlRecords.inChunks(
                                items,
                                chunk -> trends.count(
                                        type.recordsId(), Numbers.list(chunk), width, window.firstBucket() * width))
                        .forEach(bucket -> counted.computeIfAbsent(bucket.bizId(), Trend::none)
                                .buckets()
                                .put(bucket.number(), bucket.likes()));
                return counted;
            }
        };
    }

    @Override
    public List<Stored> top(BizType type, Window window, int limit) {
        return trends.top(type.recordsId(), window.seconds(), limit).stream()
                .map(TrendMapper.Row::stored)
                .toList();
    }

    @Override
    public List<Long> olderThan(BizType type, Window window, long bucket, long afterBizId, int limit) {
        return trends.olderThan(type.recordsId(), window.seconds(), bucket, afterBizId, limit);
    }

    @Override
    public List<Window> windows() {
        return windows.all();
    }

    @Override
    public void want(Window window) {
        windows.want(window);
    }

    @Override
    public boolean replace(Window old, Window next) {
        return windows.replace(old, next);
    }

    @Override
    public void delete(Window window) {
        windows.delete(window);
    }

    List<Window> windowsOf(BizType type) {
        return windows.ofType(type.id());
    }

    void save(BizType type, Window window, Collection<Trend> changed) {
        List<Trend> kept = changed.stream().filter(trend -> !trend.isEmpty()).toList();
        if (!kept.isEmpty()) {
            trends.save(Numbers.trends(type.recordsId(), window.seconds(), kept));
        }
        Chunks.of(changed.stream().filter(Trend::isEmpty).map(Trend::bizId).toList(), SqlRecords.KEYS_PER_STATEMENT)
                .forEach(chunk -> trends.delete(type.recordsId(), window.seconds(), Numbers.list(chunk)));
    }
}
