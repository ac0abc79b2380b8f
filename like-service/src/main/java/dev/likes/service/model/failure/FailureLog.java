package dev.likes.service.model.failure;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * The current failures of work that retries by itself, perhaps in many parts. It logs one line for each kind of failure,
 * however many parts and tries meet it, and one when all parts work again.
 */
public final class FailureLog {
    private static final Object WHOLE = "whole";

    private final Logger log;
    private final String work;
    private final Map<Object, Throwable> current = new ConcurrentHashMap<>();
    private final Set<String> kindsLogged = new HashSet<>();

    public FailureLog(Logger log, String work) {
        this.log = log;
        this.work = work;
    }

    /** Runs the work, and reports how it went in place of throwing. */
    public void attempt(Runnable attempt) {
        attempt(WHOLE, attempt);
    }

    public void attempt(Object part, Runnable attempt) {
        try {
            attempt.run();
            clear(part);
        } catch (RuntimeException failure) {
            report(part, failure);
        }
    }

    public void report(Throwable failure) {
        report(WHOLE, failure);
    }

    public synchronized void report(Object part, Throwable failure) {
        current.put(part, failure);
        if (kindsLogged.add(kindOf(failure))) {
            log.warn("{} failed: {}", work, Explanations.withCause(failure));
            log.debug("{} failed", work, failure);
        }
    }

    public void clear() {
        clear(WHOLE);
    }

    public synchronized void clear(Object part) {
        if (current.remove(part) != null && current.isEmpty()) {
            log.info("{} works again", work);
            kindsLogged.clear();
        }
    }

    /** The current failure in plain words. */
    public @Nullable String current() {
        Throwable failure = failure();
        return failure == null ? null : Explanations.plain(failure);
    }

    public @Nullable Throwable failure() {
        return of(WHOLE);
    }

    public @Nullable Throwable of(Object part) {
        return current.get(part);
    }

    private static String kindOf(Throwable failure) {
        return failure instanceof Refusal refusal
                ? refusal.reason().code()
                : Explanations.plain(failure).split(":", 2)[0];
    }
}
