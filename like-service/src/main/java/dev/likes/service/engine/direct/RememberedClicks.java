package dev.likes.service.engine.direct;

import static java.util.stream.Collectors.toSet;

import dev.likes.service.engine.Bulk;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Partition;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.Notes;
import dev.likes.service.store.PartitionLocks;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * When users last clicked, also where that changed nothing. A partition remembers this only while it is watched, so that an
 * import, a catch-up or a merge undoes no click that it could not see in the records.
 */
@Component
class RememberedClicks {

    private static final int CLICKS_PER_STEP = 500;

    private final Notes notes;
    private final Catalog catalog;
    private final PartitionLocks locks;

    RememberedClicks(Notes notes, Catalog catalog, PartitionLocks locks) {
        this.notes = notes;
        this.catalog = catalog;
        this.locks = locks;
    }

    /** Under the lock, so that every later click is remembered, and every earlier one is in the records. */
    Bulk.Watch watch(Partition partition, Duration time) {
        return locks.locked(partition, transaction -> {
            long now = catalog.now();
            var left = Duration.ofMillis(watchedUntil(partition) - now);
            if (time.compareTo(left) > 0) {
                notes.note(
                        Notes.Kind.WATCH, partition.type(), List.of((long) partition.index()), now + time.toMillis());
            }
            return new Bulk.Watch(now, left);
        });
    }

    /** Reads the clicks that could stand against these changes. */
    Session begin(BizType type, List<Change> changes) {
        return new Session(
                type,
                notes.times(
                        Notes.Kind.CLICK,
                        type,
                        changes.stream().map(change -> digest(type, change)).toList()));
    }

    /** Drops the clicks that no watch needs any more. */
    void expire(BizType type) {
        long now = catalog.now();
        long left = type.allPartitions().stream()
                        .mapToLong(this::watchedUntil)
                        .max()
                        .orElseThrow()
                - now;
        if (left <= Bulk.BRIEF_WATCH.toMillis()) {
            long before = left < 0 ? now : now - 5 * Bulk.BRIEF_WATCH.toMillis();
            Chunks.walk(after -> notes.idsAfter(Notes.Kind.CLICK, type, after, before, CLICKS_PER_STEP))
                    .forEach(old -> notes.forget(Notes.Kind.CLICK, type, old, before));
        }
    }

    private long watchedUntil(Partition partition) {
        long index = partition.index();
        return notes.times(Notes.Kind.WATCH, partition.type(), List.of(index)).getOrDefault(index, 0L);
    }

    /** It names no erased user. Where a user holds one reaction, a click on any of them speaks for all. */
    private static long digest(BizType type, Change change) {
        var like = ByteBuffer.allocate(20)
                .putLong(change.key().bizId())
                .putLong(change.key().userId());
        return UUID.nameUUIDFromBytes(like.putInt(type.reactions().exclusive() ? 0 : change.reaction())
                        .array())
                .getMostSignificantBits();
    }

    /** The clicks as one batch meets them. */
    final class Session {

        private final BizType type;
        private final Map<Long, Long> earlier;
        private final List<Change> clicks = new ArrayList<>();

        private Session(BizType type, Map<Long, Long> earlier) {
            this.type = type;
            this.earlier = earlier;
        }

        /** Returns false if a click has overtaken the change. One that is a click itself is noted. */
        boolean admit(Change change, long clicksStandFrom) {
            if (change.cause() == Change.Cause.USER) {
                clicks.add(change);
            }
            if (clicksStandFrom == Bulk.NO_CLICK_STANDS) {
                return true;
            }
            long digest = digest(type, change);
            return earlier.getOrDefault(digest, -1L) < Math.max(clicksStandFrom, change.at())
                    && clicks.stream()
                            .noneMatch(click -> click.key().equals(change.key()) && digest(type, click) == digest);
        }

        /** Within the batch's transaction. */
        void save(Partition partition, long now) {
            if (!clicks.isEmpty() && watchedUntil(partition) >= now) {
                notes.note(
                        Notes.Kind.CLICK,
                        type,
                        clicks.stream().map(click -> digest(type, click)).collect(toSet()),
                        now);
            }
        }
    }
}
