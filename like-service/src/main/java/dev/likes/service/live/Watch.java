package dev.likes.service.live;

import static java.util.Objects.requireNonNull;

import dev.likes.service.batching.Chunks;
import dev.likes.service.batching.Deadline;
import dev.likes.service.cache.Tail;
import dev.likes.service.cache.Tails;
import dev.likes.service.failure.FailureLog;
import dev.likes.service.like.Statuses;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.Partition;
import dev.likes.service.recovery.Recoveries;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The streams of one type, and the items that they show. One thread at a time calls {@link #tick}, and owns all but the two concurrent collections. */
final class Watch {

    private static final int ITEMS_PER_READ = 1000;
    private static final Duration BETWEEN_ROUNDS = Duration.ofSeconds(1);

    /** After many streams joined, or a gap, so that counts which did move are not held up. */
    private static final int DOUBTS_PER_TICK = 3000;

    private static final Duration AFTER_FAILURE = Duration.ofSeconds(2);

    private final Tails tails;
    private final Statuses statuses;
    private final Recoveries recoveries;
    private final Queue<EventStream> newcomers = new ConcurrentLinkedQueue<>();
    private final Set<EventStream> streams = ConcurrentHashMap.newKeySet();
    private final Set<EventStream> joined = new HashSet<>();
    private final Set<EventStream> behind = new HashSet<>();
    private final Map<Long, Item> items = new HashMap<>();
    private final FailureLog failures;
    private final Map<Integer, Slice> slices = new HashMap<>();
    private Deadline nextRound = Deadline.in(BETWEEN_ROUNDS);

    /** Items that the journal has named, and which Redis therefore has. */
    private final Set<Item> moved = new LinkedHashSet<>();

    /** Items that may have moved unseen. Reading them may need the store, and its outage must not stop the others. */
    private final Set<Item> doubted = new LinkedHashSet<>();

    private final Map<Object, Deadline> retries = new HashMap<>();

    Watch(Tails tails, Statuses statuses, Recoveries recoveries, FailureLog failures) {
        this.failures = failures;
        this.tails = tails;
        this.statuses = statuses;
        this.recoveries = recoveries;
    }

    private static final class Item {

        final Id id;
        final int partition;
        final Set<EventStream> streams = new HashSet<>(2);

        /** Null until it has been read since the last stream joined, whose first event may be newer. */
        @Nullable
        String json;

        Item(Id id, int partition) {
            this.id = id;
            this.partition = partition;
        }
    }

    /** How far one partition's journal has been read, and how many of its items are shown. */
    private static final class Slice {

        Tail.Place place = Tail.Place.NOWHERE;
        int items;
    }

    void add(EventStream stream) {
        streams.add(stream);
        newcomers.add(stream);
    }

    boolean isIdle() {
        return streams.isEmpty();
    }

    void closeAll() {
        streams.forEach(EventStream::close);
    }

    void tick(BizType type) {
        for (EventStream stream; (stream = newcomers.poll()) != null; ) {
            join(type, stream);
        }
        if (nextRound.passed()) {
            nextRound = Deadline.in(BETWEEN_ROUNDS);
            joined.stream().filter(stream -> !stream.isOpen()).toList().forEach(this::leave);
            joined.forEach(EventStream::keepAlive);
        }
        slices.forEach((index, slice) -> attempt(type, index, () -> poll(new Partition(type, index), slice)));
        attempt(type, "moved", () -> read(type, List.copyOf(moved)));
        attempt(
                type,
                "doubted",
                () -> read(type, doubted.stream().limit(DOUBTS_PER_TICK).toList()));
        behind.removeIf(stream -> stream.update(this::jsonOf));
    }

    /** A step that fails is left out for a while, and then makes up for it. */
    private void attempt(BizType type, Object step, Runnable work) {
        retries.values().removeIf(Deadline::passed);
        if (!retries.containsKey(step)) {
            List<Object> part = List.of(type.name(), step);
            failures.attempt(part, work);
            if (failures.of(part) != null) {
                retries.put(step, Deadline.in(AFTER_FAILURE));
            }
        }
    }

    /** The stream's first event was read before it joined, so a change in between may have passed unseen. */
    private void join(BizType type, EventStream stream) {
        joined.add(stream);
        for (Id id : stream.items()) {
            Item item = items.computeIfAbsent(id.number(), number -> {
                int partition = type.partitionOf(number).index();
                slices.computeIfAbsent(partition, index -> new Slice()).items++;
                return new Item(id, partition);
            });
            item.streams.add(stream);
            item.json = null;
            doubted.add(item);
        }
    }

    private void leave(EventStream stream) {
        stream.close();
        joined.remove(stream);
        streams.remove(stream);
        behind.remove(stream);
        for (Id id : stream.items()) {
            Item item = requireNonNull(items.get(id.number()));
            item.streams.remove(stream);
            if (item.streams.isEmpty()) {
                items.remove(id.number());
                moved.remove(item);
                doubted.remove(item);
                slices.computeIfPresent(item.partition, (index, slice) -> --slice.items == 0 ? null : slice);
            }
        }
    }

    /** After a gap or another epoch, any count may have moved. */
    private void poll(Partition partition, Slice slice) {
        Tail tail = recoveries.retrying(
                Deadline.forRequest(), () -> tails.after(partition, slice.place, List.of(), List.of()));
        if (tail.continues(slice.place)) {
            tail.changes().stream()
                    .map(change -> items.get(change.key().bizId()))
                    .filter(Objects::nonNull)
                    .forEach(moved::add);
        } else {
            items.values().stream()
                    .filter(item -> item.partition == partition.index())
                    .forEach(doubted::add);
        }
        slice.place = tail.end();
    }

    private void read(BizType type, List<Item> all) {
        for (List<Item> some : Chunks.of(all, ITEMS_PER_READ)) {
            Iterator<String> json = Events.items(
                            statuses, type, some.stream().map(item -> item.id).toList(), Statuses.Reader.SERVICE)
                    .iterator();
            for (Item item : some) {
                item.json = json.next();
                moved.remove(item);
                doubted.remove(item);
                behind.addAll(item.streams);
            }
        }
    }

    private @Nullable String jsonOf(long bizId) {
        return requireNonNull(items.get(bizId)).json;
    }
}
