package dev.likes.service.runtime.threads;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A few threads that may block on one kind of server. A server that hangs takes these, and no others. */
public final class Pool implements Executor {

    private static final ThreadLocal<Duration> TIME_LIMIT = new ThreadLocal<>();

    private final Executor threads;
    private final @Nullable Duration timeLimit;
    private final Supplier<RuntimeException> tooLate;

    /**
     * @param timeLimit for each of the store's statements on these threads
     * @param tooLate what a caller gets whose deadline passes
     */
    public Pool(String name, int size, @Nullable Duration timeLimit, Supplier<RuntimeException> tooLate) {
        this.threads = Background.pool(name, size);
        this.timeLimit = timeLimit;
        this.tooLate = tooLate;
    }

    /** How long a statement may take on this thread; null where only the driver's own limit holds. */
    public static @Nullable Duration timeLimit() {
        return TIME_LIMIT.get();
    }

    /** The work's result. Work that is still waiting at its deadline is never begun. */
    public <T> CompletableFuture<T> run(Deadline deadline, Supplier<T> work) {
        CompletableFuture<T> result = promise(deadline);
        execute(() -> {
            try {
                if (deadline.leavesTimeToStart()) {
                    result.complete(work.get());
                }
            } catch (RuntimeException failure) {
                result.completeExceptionally(failure);
            }
        });
        return result;
    }

    @Override
    public void execute(Runnable task) {
        threads.execute(() -> {
            TIME_LIMIT.set(timeLimit);
            task.run();
        });
    }

    <T> CompletableFuture<T> promise(Deadline deadline) {
        return deadline.limit(new CompletableFuture<>(), tooLate);
    }

    RuntimeException tooLate() {
        return tooLate.get();
    }
}
