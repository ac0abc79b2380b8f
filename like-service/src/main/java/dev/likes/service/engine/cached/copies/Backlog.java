package dev.likes.service.engine.cached.copies;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A partition's unflushed changes, found by item and by user. Whatever came before them is in the store. */
public final class Backlog {

    private static final int BYTES_OF_A_CHANGE = 250;

    /** Each names the sequences of the changes before it of its item and of its user, which may be flushed by now. */
    private record Entry(Change change, long earlierOfItem, long earlierOfUser) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Map<Long, Long> lastOfItem = new HashMap<>();
    private final Map<Long, Long> lastOfUser = new HashMap<>();
    private long flushed;
    private long bytes;

    /** It begins after this many of its epoch's changes. */
    Backlog(long flushed) {
        this.flushed = flushed;
    }

    /** Each item's in their order. */
    public List<Change> ofItems(List<Long> items) {
        return items.stream()
                .flatMap(item -> chain(lastOfItem.get(item), Entry::earlierOfItem).stream())
                .toList();
    }

    public List<Change> ofUser(long userId) {
        return chain(lastOfUser.get(userId), Entry::earlierOfUser);
    }

    int size() {
        return entries.size();
    }

    /** About what it takes of the heap. */
    long bytes() {
        return bytes;
    }

    Backlog add(List<Change> changes) {
        for (Change change : changes) {
            Long sequence = flushed + entries.size() + 1;
            entries.add(new Entry(
                    change,
                    requireNonNullElse(lastOfItem.put(change.key().bizId(), sequence), 0L),
                    requireNonNullElse(lastOfUser.put(change.key().userId(), sequence), 0L)));
            bytes += bytesOf(change);
        }
        return this;
    }

    Backlog dropUpTo(long sequence) {
        List<Entry> stored = entries.subList(0, (int) Math.max(0, Math.min(entries.size(), sequence - flushed)));
        for (Entry entry : stored) {
            flushed++;
            lastOfItem.remove(entry.change().key().bizId(), flushed);
            lastOfUser.remove(entry.change().key().userId(), flushed);
            bytes -= bytesOf(entry.change());
        }
        if (!stored.isEmpty()) {
            stored.clear();
        }
        return this;
    }

    private List<Change> chain(@Nullable Long last, ToLongFunction<Entry> earlier) {
        List<Change> changes = new ArrayList<>();
        for (long sequence = requireNonNullElse(last, 0L); sequence > flushed; ) {
            Entry entry = entries.get((int) (sequence - flushed - 1));
            changes.add(entry.change());
            sequence = earlier.applyAsLong(entry);
        }
        Collections.reverse(changes);
        return changes;
    }

    private static int bytesOf(Change change) {
        return BYTES_OF_A_CHANGE
                + Id.bytesOf(change.names().item())
                + Id.bytesOf(change.names().user());
    }
}
