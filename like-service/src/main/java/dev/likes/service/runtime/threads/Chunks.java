package dev.likes.service.runtime.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Cuts a list or a walk into pieces, so that no script or statement grows without bound. */
public final class Chunks {

    private Chunks() {}

    public static <T> List<List<T>> of(List<T> all, int size) {
        List<List<T>> chunks = new ArrayList<>();
        for (int from = 0; from < all.size(); from += size) {
            chunks.add(all.subList(from, Math.min(all.size(), from + size)));
        }
        return chunks;
    }

    /** Reads piece after piece until one is empty, each from the place of the last one's last row. */
    public static <P, T> Iterable<List<T>> walk(P start, Function<T, P> placeOf, Function<P, List<T>> readAfter) {
        return () -> Stream.iterate(
                        readAfter.apply(start),
                        rows -> !rows.isEmpty(),
                        rows -> readAfter.apply(placeOf.apply(rows.get(rows.size() - 1))))
                .iterator();
    }

    /** The same over items' ids, from the lowest. */
    public static Iterable<List<Long>> walk(Function<Long, List<Long>> itemsAfter) {
        return walk(Long.MIN_VALUE, item -> item, itemsAfter);
    }
}
