package dev.likes.service.feeds.live;

import dev.likes.service.engine.Engine;
import dev.likes.service.engine.Items;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The streams of one type, and the items that they show. One thread owns it, and never waits: it asks the engine, and takes
 * each answer up when it comes. So a server that hangs holds up only the step that needs it.
 */
final class Watch {

    /** After many streams joined, or a gap, the counts are read in parts, so that those which did move are not held up. */
    private static final int ITEMS_PER_READ = 3000;

    private static final Duration BETWEEN_ROUNDS = Duration.ofSeconds(1);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(2);

    /** Then the counts are read again, so that the streams at the end of a long line do not get old ones. */
    private static final Duration SENDING_PER_TURN = Duration.ofMillis(100);

    private final Engine engine;
    private final Items reader;
    private final Executor thread;
    private final FailureLog failures;
    private final Queue<EventStream> newcomers = new ConcurrentLinkedQueue<>();
    private final List<Viewer> viewers = new ArrayList<>();
    private final Map<Long, Item> items = new HashMap<>();

    /** How many of each partition's items are shown. */
    private final Map<Integer, Integer> partitions = new HashMap<>();

    /** Items that have just changed, and which therefore need no store. */
    private final Set<Item> moved = new LinkedHashSet<>();

    /** Items that may have moved unseen. */
    private final Set<Item> needRefresh = new LinkedHashSet<>();

    /** The steps that are under way, or rest after a failure. */
    private final Map<Object, Deadline> busy = new HashMap<>();

    private Deadline nextRound = Deadline.in(BETWEEN_ROUNDS);
    private long readsBegun;

    /** The viewer who has had the last turn. */
    private int served;

    Watch(Engine engine, Items reader, Executor thread, FailureLog failures) {
        this.reader = reader;
        this.engine = engine;
        this.thread = thread;
        this.failures = failures;
    }

    private static final class Item {
        final Id id;
        final int partition;
        final Set<Viewer> viewers = new HashSet<>(2);
        Events.Counts counts = new Events.Counts("", "", false);

        /** The number of the read that gave the counts. */
        long read;

        Item(Id id, int partition) {
            this.id = id;
            this.partition = partition;
        }
    }

    /** A stream and its items. The reads up to {@code joinedAt} may be older than its first event. */
    private static final class Viewer {
        final EventStream stream;
        final List<Item> items;
        final long joinedAt;
        boolean mayHaveNews;

        Viewer(EventStream stream, List<Item> items, long joinedAt) {
            this.stream = stream;
            this.items = items;
            this.joinedAt = joinedAt;
        }

        Events.@Nullable Counts counts(int place) {
            return items.get(place).read > joinedAt ? items.get(place).counts : null;
        }
    }

    /** Any thread may call this. */
    void add(EventStream stream) {
        newcomers.add(stream);
    }

    void tick(BizType type) {
        for (EventStream stream = newcomers.poll(); stream != null; stream = newcomers.poll()) {
            join(type, stream);
        }
        if (nextRound.passed()) {
            nextRound = Deadline.in(BETWEEN_ROUNDS);
            viewers.removeIf(this::leavesIfClosed);
            viewers.forEach(viewer -> viewer.stream.keepAlive());
            items.values().stream().filter(item -> item.counts.merged()).forEach(needRefresh::add);
        }
        partitions.keySet().forEach(index -> poll(new Partition(type, index)));
        read(type, "moved", moved);
        read(type, "refresh", needRefresh);
        send();
    }

    private void poll(Partition partition) {
        step(partition.type(), partition.index(), () -> engine.moved(partition, Deadline.forRequest()), news -> {
            news.flatMap(known -> known)
                    .ifPresentOrElse(
                            ids -> ids.stream()
                                    .map(items::get)
                                    .filter(Objects::nonNull)
                                    .forEach(moved::add),
                            () -> items.values().stream()
                                    .filter(item -> item.partition == partition.index())
                                    .forEach(needRefresh::add));
            read(partition.type(), "moved", moved);
        });
    }

    private void read(BizType type, String name, Set<Item> due) {
        if (due.isEmpty() || isBusy(name)) {
            return;
        }
        List<Item> some = due.stream().limit(ITEMS_PER_READ).toList();
        some.forEach(due::remove);
        long number = ++readsBegun;
        step(
                type,
                name,
                () -> Events.items(
                        reader, type, some.stream().map(item -> item.id).toList(), Deadline.forRequest()),
                json -> {
                    for (int i = 0; i < some.size(); i++) {
                        Item item = some.get(i);
                        if (json.isEmpty() && !item.viewers.isEmpty()) {
                            needRefresh.add(item);
                        } else if (json.isPresent() && number > item.read) {
                            item.counts = json.get().get(i);
                            item.read = number;
                            item.viewers.forEach(viewer -> viewer.mayHaveNews = true);
                        }
                    }
                    send();
                });
    }

    /** Starts a step unless it is busy. {@code then} gets nothing if the step has failed. */
    private <T> void step(BizType type, Object name, Supplier<CompletableFuture<T>> work, Consumer<Optional<T>> then) {
        if (isBusy(name)) {
            return;
        }
        busy.put(name, Deadline.forOperation());
        var unused = work.get()
                .whenCompleteAsync(
                        (result, failure) -> {
                            busy.put(name, Deadline.in(failure == null ? Duration.ZERO : AFTER_FAILURE));
                            if (failure == null) {
                                failures.clear(List.of(type.name(), name));
                            } else {
                                failures.report(List.of(type.name(), name), Futures.causeOf(failure));
                            }
                            then.accept(Optional.ofNullable(result));
                        },
                        thread);
    }

    private boolean isBusy(Object name) {
        Deadline until = busy.get(name);
        return until != null && !until.passed();
    }

    /** Goes round the viewers. One that cannot take its news yet is passed over, so that slow readers hold up no others. */
    private void send() {
        Deadline enough = Deadline.in(SENDING_PER_TURN);
        for (int turns = viewers.size(); turns > 0; turns--) {
            served = (served + 1) % viewers.size();
            Viewer viewer = viewers.get(served);
            if (viewer.mayHaveNews) {
                viewer.mayHaveNews = !viewer.stream.update(viewer::counts);
                if (enough.passed()) {
                    return;
                }
            }
        }
    }

    /** The stream's first event was read before it joined, so a change in between may have passed unseen. */
    private void join(BizType type, EventStream stream) {
        List<Item> shown = stream.items().stream().map(id -> itemOf(type, id)).toList();
        var viewer = new Viewer(stream, shown, readsBegun);
        viewers.add(viewer);
        shown.forEach(item -> item.viewers.add(viewer));
        needRefresh.addAll(shown);
    }

    private Item itemOf(BizType type, Id id) {
        return items.computeIfAbsent(id.number(), number -> {
            int partition = type.partitionOf(number).index();
            partitions.merge(partition, 1, Integer::sum);
            return new Item(id, partition);
        });
    }

    private boolean leavesIfClosed(Viewer viewer) {
        if (viewer.stream.isOpen()) {
            return false;
        }
        for (Item item : viewer.items) {
            item.viewers.remove(viewer);
            if (item.viewers.isEmpty()) {
                items.remove(item.id.number());
                moved.remove(item);
                needRefresh.remove(item);
                partitions.computeIfPresent(item.partition, (index, shown) -> shown == 1 ? null : shown - 1);
            }
        }
        return true;
    }
}
