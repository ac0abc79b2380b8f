package dev.likes.service.ledger;

import dev.likes.service.model.Like;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Trend;
import dev.likes.service.model.Window;
import dev.likes.service.store.Trends;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds each new record to its bucket in every window, and takes each removed one from the bucket of its own time. */
final class TrendWriter {

    private TrendWriter() {}

    static void write(
            Trends.Writer trends,
            Reaction reaction,
            List<Window> windows,
            Collection<Like> added,
            Collection<Like> removed) {
        for (Window window : windows) {
            Map<Long, Map<Long, Long>> differences = new HashMap<>();
            added.forEach(like -> note(differences, window, like, 1));
            removed.forEach(like -> note(differences, window, like, -1));
            if (window.phase() != Window.Phase.DROPPING && !differences.isEmpty()) {
                Map<Long, Trends.Stored> stored = trends.storedTrends(reaction, window, differences.keySet());
                List<Trend> changed = new ArrayList<>();
                differences.forEach((item, buckets) -> {
                    Trends.Stored old = stored.get(item);
                    changed.add(
                            (old == null ? Trend.none(item) : old.trend().from(window.firstBucket())).plus(buckets));
                });
                trends.saveTrends(reaction, window, changed);
            }
        }
    }

    private static void note(Map<Long, Map<Long, Long>> differences, Window window, Like like, long difference) {
        long bucket = window.bucketOf(like.likedAt());
        if (bucket >= window.firstBucket()) {
            differences.computeIfAbsent(like.bizId(), item -> new TreeMap<>()).merge(bucket, difference, Long::sum);
        }
    }
}
