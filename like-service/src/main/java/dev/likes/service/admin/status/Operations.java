package dev.likes.service.admin.status;

import dev.likes.service.model.BizType;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Futures;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The long operations on this instance. They run apart from requests, a few at a time. */
@Component
public class Operations {

    private static final int AT_ONCE = 8;
    private static final int MOST_WAITING = 1000;

    private static final Limit IN_TURN = new Limit(AT_ONCE, "long operations");

    private final ThreadPoolExecutor threads = Background.pool("operation", AT_ONCE);
    private final List<Progress> running = new CopyOnWriteArrayList<>();
    private final ServerChecks checks;
    private final Clock clock;

    Operations(ServerChecks checks, Clock clock) {
        this.checks = checks;
        this.clock = clock;
    }

    /** An operation as the status shows it. {@code total} is null until it is known. */
    record View(
            String operation,
            @Nullable String bizType,
            Instant startedAt,
            String phase,
            long done,
            @Nullable Long total) {}

    /** How many of one kind an instance runs at once. */
    public record Limit(int most, String kind) {}

    /** Runs the work when its turn comes. That may take minutes, so it fails early if Redis or the store does not answer. */
    public <T> CompletableFuture<T> start(
            String operation, @Nullable BizType type, String phase, Function<Progress, T> work) {
        if (threads.getQueue().size() >= MOST_WAITING) {
            return CompletableFuture.failedFuture(new Refusal(
                    Reason.RATE_LIMITED, "An instance lets at most " + MOST_WAITING + " long operations wait"));
        }
        return checks.answering()
                .thenApplyAsync(
                        answered -> {
                            try (Progress progress = list(operation, type, phase, IN_TURN)) {
                                return work.apply(progress);
                            }
                        },
                        threads);
    }

    /** For work that reads or writes its request's body, and so stays on that thread. It is listed until the result is closed. */
    public Progress begin(String operation, @Nullable BizType type, String phase, Limit limit) {
        Futures.await(checks.answering());
        return list(operation, type, phase, limit);
    }

    /** The same without first asking whether the servers answer, for work that no caller waits for. */
    public synchronized Progress list(String operation, @Nullable BizType type, String phase, Limit limit) {
        if (running.stream().filter(other -> other.limit.equals(limit)).count() >= limit.most()) {
            throw new Refusal(
                    Reason.RATE_LIMITED, "An instance runs at most " + limit.most() + " " + limit.kind() + " at once");
        }
        var progress = new Progress(
                new View(operation, type == null ? null : type.name(), clock.instant(), phase, 0, null), limit);
        running.add(progress);
        return progress;
    }

    List<View> running() {
        return running.stream().map(progress -> progress.view).toList();
    }

    /** One operation's progress, written by its own thread. */
    public final class Progress implements AutoCloseable {

        private final Limit limit;
        private volatile View view;

        private Progress(View view, Limit limit) {
            this.view = view;
            this.limit = limit;
        }

        public void advance(long amount) {
            show(view.phase(), view.done() + amount, view.total());
        }

        public void enter(String phase, @Nullable Long total) {
            show(phase, 0, total);
        }

        @Override
        public void close() {
            running.remove(this);
        }

        private void show(String phase, long done, @Nullable Long total) {
            view = new View(view.operation(), view.bizType(), view.startedAt(), phase, done, total);
        }
    }
}
