package dev.likes.service.engine.cached.copies;

import dev.likes.service.model.Change;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.Partition;
import dev.likes.service.redis.JournalTail;
import dev.likes.service.redis.JournalTails;
import dev.likes.service.runtime.threads.Deadline;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Follows one partition's journal for all who need it on this instance: the copies, the lists' backlog, and the streams. It
 * reads only when it is asked to, so it costs nothing while nobody reads. After another epoch, or changes that it cannot get,
 * all three start over.
 */
public final class JournalReader {

    /** A reader that is further behind starts over. */
    private static final int MOST_BEHIND = 5000;

    /** By default a flush starts at 20,000. */
    private static final int LONGEST_BACKLOG = 50_000;

    private static final int MOST_MOVED = 20_000;
    private static final Duration BACKLOG_KEPT_FOR = Duration.ofMinutes(1);

    private final Partition partition;
    private final JournalTails tails;
    private final PartitionCopies copies;
    private final AtomicLong room;
    private JournalTail.Place place = JournalTail.Place.NOWHERE;
    private Checkpoint flushed = Checkpoint.ZERO;

    /** Where the backlog was too long to keep, it is not read again until a flush has moved the checkpoint. */
    private @Nullable Checkpoint unreadableFrom;

    private @Nullable Set<Long> moved;
    private @Nullable Backlog backlog;
    private long backlogBytes;
    private Deadline backlogWanted = Deadline.in(Duration.ZERO);

    /** {@code room} is the bytes that all readers' backlogs may still take. */
    JournalReader(Partition partition, JournalTails tails, PartitionCopies copies, AtomicLong room) {
        this.partition = partition;
        this.tails = tails;
        this.copies = copies;
        this.room = room;
    }

    public PartitionCopies copies() {
        return copies;
    }

    /** The items that have changed since the last call; empty if that is not known. */
    public synchronized Optional<Set<Long>> takeMoved() {
        Optional<Set<Long>> taken = Optional.ofNullable(moved);
        moved = new HashSet<>();
        return taken;
    }

    /** Looks into the unflushed changes, which are kept from then on; empty if they are too many, or cannot be read. */
    public synchronized Optional<List<Change>> inBacklog(Function<Backlog, List<Change>> question) {
        backlogWanted = Deadline.in(BACKLOG_KEPT_FOR);
        if (backlog == null) {
            readBacklog();
        }
        return Optional.ofNullable(backlog).map(question);
    }

    /** The barrier. When it returns, this has every change that was acknowledged before. If Redis does not answer, it throws. */
    synchronized void catchUp() {
        JournalTail tail = tails.after(
                partition,
                place,
                MOST_BEHIND,
                copies.queue().takeItems(),
                copies.queue().takePages());
        boolean continues = tail.continues(place);
        // Should anything below fail, the next call starts over.
        place = JournalTail.Place.NOWHERE;
        flushed = tail.flushed();
        if (continues) {
            copies.apply(tail.changes());
            noteMoved(tail.changes());
            keep(backlog == null ? null : backlog.add(tail.changes()).dropUpTo(flushed.sequence()));
        } else {
            copies.startOver();
            moved = null;
            keep(null);
        }
        copies.add(tail);
        place = tail.end();
    }

    synchronized void dropIdleBacklog() {
        if (backlogWanted.passed()) {
            keep(null);
        }
    }

    private void noteMoved(List<Change> changes) {
        for (int i = 0; moved != null && i < changes.size(); i++) {
            moved.add(changes.get(i).key().bizId());
            moved = moved.size() > MOST_MOVED ? null : moved;
        }
    }

    /** From the checkpoint up to this reader's place. */
    private void readBacklog() {
        var read = new Backlog(flushed.sequence());
        long goal = place.entry().sequence();
        for (Checkpoint at = flushed; at.sequence() < goal; ) {
            if (flushed.equals(unreadableFrom)) {
                return;
            }
            JournalTail tail = tails.after(
                    partition, new JournalTail.Place(place.epoch(), at), LONGEST_BACKLOG, List.of(), List.of());
            if (tail.end().epoch() != place.epoch() || tail.changes().isEmpty() || read.bytes() > room.get()) {
                unreadableFrom = flushed;
                return;
            }
            read.add(tail.changes().subList(0, (int) Math.min(tail.changes().size(), goal - at.sequence())));
            at = tail.last();
        }
        keep(goal < 0 ? null : read);
        unreadableFrom = backlog == null ? flushed : null;
    }

    private void keep(@Nullable Backlog next) {
        boolean fits = next != null && next.size() <= LONGEST_BACKLOG && next.bytes() <= backlogBytes + room.get();
        backlog = fits ? next : null;
        long bytes = backlog == null ? 0 : backlog.bytes();
        room.addAndGet(backlogBytes - bytes);
        backlogBytes = bytes;
    }
}
