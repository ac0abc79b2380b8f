package dev.likes.service.feeds.rankings;

import dev.likes.service.model.BizType;
import dev.likes.service.model.OnMismatch;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import dev.likes.service.store.PartitionLocks;
import dev.likes.service.store.Trends;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Compares a window's stored trends with the records, which are the truth. Filling a window is a repair of every item. */
@Component
public class TrendCheck {

    private final Trends trends;
    private final PartitionLocks locks;

    TrendCheck(Trends trends, PartitionLocks locks) {
        this.trends = trends;
        this.locks = locks;
    }

    /** The windows of a type that are complete, and so can be checked. */
    public List<Window> readyWindows(BizType type) {
        return trends.windowsOf(type).stream()
                .filter(window -> window.phase() == Window.Phase.READY)
                .toList();
    }

    /** The next items, by id, that have a trend in any complete window. */
    public Stream<Long> itemsAfter(Reaction reaction, long bizId, int limit) {
        return readyWindows(reaction.type()).stream()
                .flatMap(window -> trends.olderThan(reaction, window, Long.MAX_VALUE, bizId, limit).stream());
    }

    /** What the items that differ should have. It looks first without the lock, so that a healthy store holds up no flush. */
    public List<Trend> check(
            Partition partition, Reaction reaction, Window window, List<Long> items, OnMismatch onMismatch) {
        List<Long> suspects = corrections(trends, reaction, window, items).stream()
                .map(Trend::bizId)
                .toList();
        return suspects.isEmpty() ? List.of() : checkLocked(partition, reaction, window, suspects, onMismatch);
    }

    List<Trend> checkLocked(
            Partition partition, Reaction reaction, Window window, List<Long> items, OnMismatch onMismatch) {
        return locks.locked(partition, transaction -> {
            Window current = transaction.trends().window(partition.type(), window.seconds());
            if (current == null || current.phase() == Window.Phase.DROPPING) {
                return List.of();
            }
            List<Trend> corrections = corrections(transaction.trends(), reaction, current, items);
            if (onMismatch == OnMismatch.REPAIR) {
                transaction.trends().saveTrends(reaction, current, corrections);
            }
            return corrections;
        });
    }

    private static List<Trend> corrections(Trends reader, Reaction reaction, Window window, List<Long> items) {
        Map<Long, Trend> counted = reader.countedTrends(reaction, window, items);
        Map<Long, Trends.Stored> stored = reader.storedTrends(reaction, window, items);
        return items.stream()
                .map(item -> counted.getOrDefault(item, Trend.none(item)))
                .filter(right -> {
                    Trends.Stored row = stored.get(right.bizId());
                    return row == null
                            ? !right.isEmpty()
                            : !row.isFiledRight() || !right.equals(row.trend().from(window.firstBucket()));
                })
                .toList();
    }
}
