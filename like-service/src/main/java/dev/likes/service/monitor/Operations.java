package dev.likes.service.monitor;

import dev.likes.service.model.BizType;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The long operations that are running on this instance. */
@Component
public class Operations {

    private final Set<Progress> running = ConcurrentHashMap.newKeySet();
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

    /** Lists the operation until the result is closed. It may wait for minutes, so a silent server is named first. */
    public Progress begin(String operation, @Nullable BizType type, String phase) {
        checks.requireAnswers();
        var progress =
                new Progress(new View(operation, type == null ? null : type.name(), clock.instant(), phase, 0, null));
        running.add(progress);
        return progress;
    }

    List<View> running() {
        return running.stream()
                .map(progress -> progress.view)
                .sorted(Comparator.comparing(View::startedAt))
                .toList();
    }

    /** One operation's progress, written by its own thread. */
    public final class Progress implements AutoCloseable {
        private volatile View view;

        private Progress(View view) {
            this.view = view;
        }

        public void advance(long amount) {
            View old = view;
            view = new View(
                    old.operation(), old.bizType(), old.startedAt(), old.phase(), old.done() + amount, old.total());
        }

        public void enter(String phase, @Nullable Long total) {
            View old = view;
            view = new View(old.operation(), old.bizType(), old.startedAt(), phase, 0, total);
        }

        @Override
        public void close() {
            running.remove(this);
        }
    }
}
