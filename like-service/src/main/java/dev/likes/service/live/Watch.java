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

    /** Then the counts are read again, so that the streams at the end of a long line do not get old ones. */
    private static final Duration SENDING_PER_TICK = Duration.ofMillis(100);

    private final Tails tails;
    private final Statuses statuses;
    private final Recoveries recoveries;
    private final Queue<EventStream> newcomers = new ConcurrentLinkedQueue<>();
    private final Set<EventStream> streams = ConcurrentHashMap.newKeySet();
    private final Map<EventStream, Item[]> joined = new HashMap<>();

    /** The line of streams that may have news. */
    private final Set<EventStream> behind = new LinkedHashSet<>();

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
            joined.keySet().stream().filter(stream -> !stream.isOpen()).toList().forEach(this::leave);
            joined.keySet().forEach(EventStream::keepAlive);
        }
        slices.forEach((index, slice) -> attempt(type, index, () -> poll(new Partition(type, index), slice)));
        attempt(type, "moved", () -> read(type, List.copyOf(moved)));
        attempt(
                type,
                "doubted",
                () -> read(type, doubted.stream().limit(DOUBTS_PER_TICK).toList()));
        send();
    }

    /** A stream that cannot take its news yet goes to the end of the line, so that slow readers hold up no others. */
    private void send() {
        Deadline enough = Deadline.in(SENDING_PER_TICK);
        for (int turns = behind.size(); turns > 0 && !enough.passed(); turns--) {
            EventStream stream = behind.iterator().next();
            Item[] shown = requireNonNull(joined.get(stream));
            behind.remove(stream);
            if (!stream.update(place -> shown[place].json)) {
                behind.add(stream);
            }
        }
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
        Item[] shown = stream.items().stream().map(id -> itemOf(type, id)).toArray(Item[]::new);
        joined.put(stream, shown);
        for (Item item : shown) {
            item.streams.add(stream);
            item.json = null;
            doubted.add(item);
        }
    }

    private Item itemOf(BizType type, Id id) {
        return items.computeIfAbsent(id.number(), number -> {
            int partition = type.partitionOf(number).index();
            slices.computeIfAbsent(partition, index -> new Slice()).items++;
            return new Item(id, partition);
        });
    }

    private void leave(EventStream stream) {
        stream.close();
        streams.remove(stream);
        behind.remove(stream);
        for (Item item : requireNonNull(joined.remove(stream))) {
            item.streams.remove(stream);
            if (item.streams.isEmpty()) {
                items.remove(item.id.number());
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
}
