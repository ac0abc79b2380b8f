package dev.likes.service.runtime.threads;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;

/**
 * Group commit. One batch runs at a time for each key, and whatever arrives meanwhile forms the next one. So nobody waits for
 * a batch to fill, and a batch always starts after each of its inputs was submitted. A lane is bounded in work and in time:
 * an input is refused if too much waits before it, and is never run once it has been refused.
 */
public final class Lanes<K, I, O> {

    private static final long MOST_BATCHES_WAITING = 200;

    /** Only the lanes that are running. */
    private final Map<K, Lane<I, O>> lanes = new HashMap<>();

    private final Pool pool;
    private final int batchSize;
    private final ToIntFunction<I> sizeOf;
    private final BiFunction<K, List<I>, List<O>> work;

    /** The work gives one output for each input, in order. If it throws, the whole batch fails. */
    public Lanes(Pool pool, int batchSize, ToIntFunction<I> sizeOf, BiFunction<K, List<I>, List<O>> work) {
        this.pool = pool;
        this.batchSize = batchSize;
        this.sizeOf = sizeOf;
        this.work = work;
    }

    /** For work whose one result serves everyone who waited for it. */
    public static <K, I, O> Lanes<K, I, O> sharing(Pool pool, BiFunction<K, List<I>, O> work) {
        return new Lanes<>(
                pool,
                Integer.MAX_VALUE,
                input -> 1,
                (key, inputs) -> Collections.nCopies(inputs.size(), work.apply(key, inputs)));
    }

    private record Entry<I, O>(I input, int size, Deadline deadline, CompletableFuture<O> result) {}

    private static final class Lane<I, O> {
        final Queue<Entry<I, O>> waiting = new ArrayDeque<>();
        long size;
    }

    /** Whatever depends on the result runs on one of the pool's threads, and must not block. */
    public CompletableFuture<O> submit(K key, I input, Deadline deadline) {
        Entry<I, O> entry = new Entry<>(input, sizeOf.applyAsInt(input), deadline, pool.promise(deadline));
        boolean idle;
        synchronized (lanes) {
            idle = !lanes.containsKey(key);
            Lane<I, O> lane = lanes.computeIfAbsent(key, unused -> new Lane<>());
            if (lane.size >= MOST_BATCHES_WAITING * batchSize) {
                entry.result().completeExceptionally(pool.tooLate());
            } else {
                lane.waiting.add(entry);
                lane.size += entry.size();
            }
        }
        if (idle) {
            pool.execute(() -> runBatch(key));
        }
        return entry.result();
    }

    /** Submits an input that nobody waits for. The work must report its own failures. */
    public void start(K key, I input) {
        var unused = submit(key, input, Deadline.forOperation());
    }

    /** The next batch is on its way while this thread answers the callers. */
    private void runBatch(K key) {
        List<Entry<I, O>> batch = take(key);
        List<O> outputs;
        try {
            outputs = batch.isEmpty()
                    ? List.of()
                    : work.apply(key, batch.stream().map(Entry::input).toList());
        } catch (RuntimeException failure) {
            batch.forEach(entry -> entry.result().completeExceptionally(failure));
            return;
        } finally {
            handOn(key);
        }
        for (int i = 0; i < batch.size(); i++) {
            batch.get(i).result().complete(outputs.get(i));
        }
    }

    private List<Entry<I, O>> take(K key) {
        List<Entry<I, O>> batch = new ArrayList<>();
        synchronized (lanes) {
            Lane<I, O> lane = requireNonNull(lanes.get(key));
            for (long taken = 0; taken < batchSize && !lane.waiting.isEmpty(); ) {
                Entry<I, O> entry = lane.waiting.remove();
                lane.size -= entry.size();
                if (entry.deadline().leavesTimeToStart()) {
                    batch.add(entry);
                    taken += entry.size();
                }
            }
        }
        return batch;
    }

    private void handOn(K key) {
        synchronized (lanes) {
            if (requireNonNull(lanes.get(key)).waiting.isEmpty()) {
                lanes.remove(key);
                return;
            }
        }
        pool.execute(() -> runBatch(key));
    }
}
