package dev.likes.service.admin.status;

import dev.likes.service.model.failure.Explanations;
import dev.likes.service.runtime.threads.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A server's answer, or in plain words why there is none. */
record Asked<T>(@Nullable T value, @Nullable String error) {

    static <T> CompletableFuture<Asked<T>> of(CompletableFuture<T> answer) {
        return answer.handle((value, failure) ->
                new Asked<>(value, failure == null ? null : Explanations.plain(Futures.causeOf(failure))));
    }

    <R> @Nullable R map(Function<T, @Nullable R> read) {
        return value == null ? null : read.apply(value);
    }
}
