package dev.likes.service.batching;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/**
 * Group commit. As a rule, one batch runs at a time for each key, and whatever arrives meanwhile forms the next one. So nobody
 * waits for a batch to fill, and a batch always starts after each of its inputs was submitted.
 */
public final class Batcher<K, I, O> {

    /** However many keys there are. */
    private static final int THREADS = 32;

    private final Map<K, Lane> lanes = new ConcurrentHashMap<>();
    private final ThreadPoolExecutor executor;
    private final int maxSize;
    private final int crowd;
    private final BiFunction<K, List<I>, List<O>> work;

    /** The work gives one output for each input, in order. If it throws, the whole batch fails. */
    public Batcher(String name, int maxSize, BiFunction<K, List<I>, List<O>> work) {
        this(name, maxSize, Integer.MAX_VALUE, work);
    }

    /** Once {@code crowd} inputs wait, a second batch runs beside the first: one is prepared while the other is away. */
    public Batcher(String name, int maxSize, int crowd, BiFunction<K, List<I>, List<O>> work) {
        this.crowd = crowd;
        this.executor = Background.pool(name, THREADS);
        this.maxSize = maxSize;
        this.work = work;
    }

    /** For work that has no output but its success. */
    public static <K, I> Batcher<K, I, I> running(String name, int maxSize, BiConsumer<K, List<I>> work) {
        return new Batcher<>(name, maxSize, (key, inputs) -> {
            work.accept(key, inputs);
            return inputs;
        });
    }

    /** For work whose one result serves everyone who waited for it. */
    public static <K, I, O> Batcher<K, I, O> sharing(String name, BiFunction<K, List<I>, O> work) {
        return new Batcher<>(
                name, Integer.MAX_VALUE, (key, inputs) -> Collections.nCopies(inputs.size(), work.apply(key, inputs)));
    }

    /** Submits an input that nobody waits for. The work must report its own failures. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void start(K key, I input) {
        submit(key, input);
    }

    /** Cancelling the result withdraws an input that has not started, so a write that timed out is not sent late. */
    public CompletableFuture<O> submit(K key, I input) {
        var result = new CompletableFuture<O>();
        lanes.computeIfAbsent(key, Lane::new).add(new Entry<>(input, result));
        return result;
    }

    private record Entry<I, O>(I input, CompletableFuture<O> result) {}

    private final class Lane {
        private final K key;
        private final Queue<Entry<I, O>> queue = new LinkedBlockingQueue<>();
        private final AtomicBoolean running = new AtomicBoolean();
        private final AtomicBoolean helping = new AtomicBoolean();

        Lane(K key) {
            this.key = key;
        }

        void add(Entry<I, O> entry) {
            queue.add(entry);
            if (running.compareAndSet(false, true)) {
                executor.execute(this::drain);
            } else if (isCrowded() && helping.compareAndSet(false, true)) {
                executor.execute(this::help);
            }
        }

        private void drain() {
            do {
                while (!queue.isEmpty()) {
                    run(take());
                    if (!queue.isEmpty() && !executor.getQueue().isEmpty()) {
                        // Other keys wait for a thread, so this one goes to the back.
                        executor.execute(this::drain);
                        return;
                    }
                }
                running.set(false);
            } while (!queue.isEmpty() && running.compareAndSet(false, true));
        }

        private void help() {
            while (isCrowded() && executor.getQueue().isEmpty()) {
                run(take());
            }
            helping.set(false);
        }

        private boolean isCrowded() {
            return queue.size() >= crowd;
        }

        private List<Entry<I, O>> take() {
            List<Entry<I, O>> batch = new ArrayList<>();
            Entry<I, O> entry;
            while (batch.size() < maxSize && (entry = queue.poll()) != null) {
                if (!entry.result().isDone()) {
                    batch.add(entry);
                }
            }
            return batch;
        }

        private void run(List<Entry<I, O>> batch) {
            if (batch.isEmpty()) {
                return;
            }
            try {
                List<O> outputs =
                        work.apply(key, batch.stream().map(Entry::input).toList());
                for (int i = 0; i < batch.size(); i++) {
                    batch.get(i).result().complete(outputs.get(i));
                }
            } catch (RuntimeException | Error failure) {
                if (failure instanceof Error error) {
                    Background.report(error);
                }
                batch.forEach(entry -> entry.result().completeExceptionally(failure));
            }
        }
    }
}
