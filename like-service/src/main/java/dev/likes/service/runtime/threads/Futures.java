package dev.likes.service.runtime.threads;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/** What {@link CompletableFuture} lacks. */
public final class Futures {

    private Futures() {}

    /** Starts the work for each of these at once. The results are in their order, and come when all have ended. */
    public static <T, R> CompletableFuture<List<R>> all(Collection<T> values, Function<T, CompletableFuture<R>> work) {
        List<CompletableFuture<R>> started = values.stream().map(work).toList();
        return CompletableFuture.allOf(started.toArray(CompletableFuture[]::new))
                .thenApply(done -> started.stream().map(CompletableFuture::join).toList());
    }

    /** The same for lists of results, with each piece of work begun when the one before has ended. */
    public static <T, R> CompletableFuture<List<R>> inTurns(
            List<T> values, Function<T, CompletableFuture<List<R>>> work) {
        if (values.size() == 1) {
            return work.apply(values.get(0));
        }
        CompletableFuture<List<R>> all = CompletableFuture.completedFuture(new ArrayList<>());
        for (T value : values) {
            all = all.thenCompose(earlier -> work.apply(value).thenApply(more -> {
                earlier.addAll(more);
                return earlier;
            }));
        }
        return all;
    }

    /** Goes another way after one kind of failure. */
    public static <T, E extends Throwable> CompletableFuture<T> catching(
            CompletableFuture<T> work, Class<E> kind, Function<E, CompletableFuture<T>> instead) {
        return work.exceptionallyCompose(
                failure -> kind.isInstance(causeOf(failure)) ? instead.apply(kind.cast(causeOf(failure))) : work);
    }

    /** Blocks, so it is for long operations and background work alone. The work's own failure is thrown as it is. */
    public static <T> T await(CompletableFuture<T> work) {
        try {
            return work.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } catch (InterruptedException e) {
            throw Background.interrupted(e);
        }
    }

    public static Throwable causeOf(Throwable failure) {
        return failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
    }
}
