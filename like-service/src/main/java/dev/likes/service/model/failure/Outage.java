package dev.likes.service.model.failure;

import org.jspecify.annotations.Nullable;

/** A failure of background work whose message is already in an operator's words. */
public final class Outage extends RuntimeException {
    public Outage(String explanation, @Nullable Throwable cause) {
        super(explanation, cause, false, false);
    }
}
