package dev.likes.service.store;

import dev.likes.service.model.BizType;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Another instance has changed a type's reactions, and this one has just learned of it. A repeat will use the new list. */
public final class TypeChanged extends Refusal {
    public TypeChanged(BizType type) {
        super(Reason.RECOVERING, "The reactions of " + type.name() + " have just changed; repeat the request");
    }

    /** Runs a request that looks its type up, and once more if that type was out of date. */
    public static <T> CompletableFuture<T> repeating(Supplier<CompletableFuture<T>> request) {
        return Futures.catching(request.get(), TypeChanged.class, changed -> request.get());
    }
}
