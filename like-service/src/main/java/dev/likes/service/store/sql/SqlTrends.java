package dev.likes.service.store.sql;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.Trends;
import java.io.Reader;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Inside a transaction of {@link SqlLedger}, these statements join it. */
final class SqlTrends implements Trends, Trends.Writer {

    private final TrendMapper trends;
    private final WindowMapper windows;

    SqlTrends(TrendMapper trends, WindowMapper windows) {
        this.trends = trends;
        this.windows = windows;
    }

    @Override
    public Reader reader() {
        return this;
    }

    @Override
    public Map<Long, Stored> storedTrends(Reaction reaction, Window window, Collection<Long> items) {
        return SqlRecords.inChunks(
                        items, chunk -> trends.find(reaction.recordsId(), window.seconds(), SqlValues.list(chunk)))
                .collect(toMap(TrendMapper.Row::bizId, TrendMapper.Row::stored));
    }

    @Override
    public Map<Long, Trend> countedTrends(Reaction reaction, Window window, Collection<Long> items) {
        long width = window.bucketMillis();
        Map<Long, Trend> counted = new HashMap<>();
        SqlRecords.inChunks(
                        items,
                        chunk -> trends.count(
                                reaction.recordsId(), SqlValues.list(chunk), width, window.firstBucket() * width))
                .forEach(bucket -> counted.computeIfAbsent(bucket.bizId(), Trend::none)
                        .buckets()
                        .put(bucket.number(), bucket.likes()));
        return counted;
    }

    @Override
    public List<Stored> top(Reaction reaction, Window window, int limit) {
        return trends.top(reaction.recordsId(), window.seconds(), limit).stream()
                .map(TrendMapper.Row::stored)
                .toList();
    }

    @Override
    public List<Long> olderThan(Reaction reaction, Window window, long bucket, long afterBizId, int limit) {
        return trends.olderThan(reaction.recordsId(), window.seconds(), bucket, afterBizId, limit);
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

    @Override
    public List<Window> windowsOf(BizType type) {
        return windows.ofType(type.id());
    }

    @Override
    public void saveTrends(Reaction reaction, Window window, Collection<Trend> changed) {
        List<Trend> kept = changed.stream().filter(trend -> !trend.isEmpty()).toList();
        if (!kept.isEmpty()) {
            trends.save(SqlValues.trends(reaction.recordsId(), window.seconds(), kept));
        }
        Chunks.of(changed.stream().filter(Trend::isEmpty).map(Trend::bizId).toList(), SqlRecords.KEYS_PER_STATEMENT)
                .forEach(chunk -> trends.delete(reaction.recordsId(), window.seconds(), SqlValues.list(chunk)));
    }
}
