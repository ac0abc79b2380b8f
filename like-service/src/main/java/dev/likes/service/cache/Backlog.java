package dev.likes.service.cache;

import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import java.util.ArrayList;
import java.util.List;

/**
 * A partition's unflushed changes, oldest first, up to a place in its journal. Whatever came before them is in the store.
 * It never changes.
 *
 * @param bytes about what it takes of the heap
 */
public record Backlog(Tail.Place end, List<Change> changes, int bytes) {

    public static final Backlog UNKNOWN = new Backlog(Tail.Place.NOWHERE, List.of(), 0);

    /** For one backlog, and for all that are kept together. */
    public static final int MOST_BYTES = 24 << 20;

    private static final int BYTES_OF_A_CHANGE = 100;

    /** Without what has been flushed since, and with the entries that follow. */
    Backlog then(long epoch, long flushed, Entries later) {
        long unflushed = epoch == end.epoch()
                ? Math.max(0, Math.min(changes.size(), end.entry().sequence() - flushed))
                : 0;
        if (later.changes().isEmpty() && unflushed == changes.size() && epoch == end.epoch()) {
            return this;
        }
        List<Change> all = new ArrayList<>((int) unflushed + later.changes().size());
        all.addAll(changes.subList(changes.size() - (int) unflushed, changes.size()));
        all.addAll(later.changes());
        int size = bytes - bytesOf(changes.subList(0, changes.size() - (int) unflushed)) + bytesOf(later.changes());
        return all.isEmpty() ? UNKNOWN : new Backlog(new Tail.Place(epoch, later.last()), all, size);
    }

    private static int bytesOf(List<Change> changes) {
        return changes.stream()
                .mapToInt(change -> BYTES_OF_A_CHANGE
                        + Id.bytesOf(change.names().item())
                        + Id.bytesOf(change.names().user()))
                .sum();
    }
}
