package dev.likes.service.runtime.threads;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The moment at which a caller stops waiting and gets a 503. */
public record Deadline(long nanoTime) {

    /** Work needs this long to get hold of a connection. With less, it could be sent after its caller was refused. */
    public static final Duration TO_START = Duration.ofMillis(200);

    /** Leaves room for the reply within the promised three seconds. */
    public static final Duration REQUEST = Duration.ofMillis(2500);

    /** An operator's flush may have a long backlog to store. */
    private static final Duration OPERATION = Duration.ofMinutes(5);

    /** One thread looks through these, as a timer for each would cost more than most of them wait. */
    private static final Queue<Limited> LIMITED = new ConcurrentLinkedQueue<>();

    static {
        new Ticker("deadlines").every(Duration.ofMillis(50), () -> LIMITED.removeIf(Limited::isOver));
    }

    private record Limited(Deadline deadline, CompletableFuture<?> result, Supplier<RuntimeException> tooLate) {

        boolean isOver() {
            return result.isDone() || (deadline.passed() && result.completeExceptionally(tooLate.get()));
        }
    }

    public static Deadline forRequest() {
        return in(REQUEST);
    }

    public static Deadline forOperation() {
        return in(OPERATION);
    }

    public static Deadline in(Duration time) {
        return new Deadline(System.nanoTime() + time.toNanos());
    }

    public boolean passed() {
        return nanoTime - System.nanoTime() <= 0;
    }

    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, nanoTime - System.nanoTime()));
    }

    public Deadline plus(Duration time) {
        return new Deadline(nanoTime + time.toNanos());
    }

    /** Fails this future if it is not complete by the deadline. */
    public <T> CompletableFuture<T> limit(CompletableFuture<T> result, Supplier<RuntimeException> tooLate) {
        LIMITED.add(new Limited(this, result, tooLate));
        return result;
    }

    /** Blocks for the result, which is null once the deadline has passed. */
    public <T> @Nullable T poll(CompletableFuture<T> work) {
        awaitEnd(work);
        return work.isDone() ? Futures.await(work) : null;
    }

    /** Blocks until the work has ended, well or badly, or the deadline has passed. */
    public void awaitEnd(CompletableFuture<?> work) {
        try {
            work.get(remaining().toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException leftInTheFuture) {
            // The caller looks there.
        } catch (InterruptedException e) {
            throw Background.interrupted(e);
        }
    }

    public boolean leavesTimeToStart() {
        return nanoTime - System.nanoTime() > TO_START.toNanos();
    }
}
