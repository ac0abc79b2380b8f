package dev.likes.service.admin.jobs;

import dev.likes.service.admin.status.Operations;
import dev.likes.service.engine.Marks;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.UserMark;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Pools;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Runs each job in its turn, and finishes those that were cut off. Every job can be repeated from its start.
 *
 * <p>A job that ends a user revokes their tokens before it waits for its turn. A click that got in just before may still arrive for as long as a request
 * lasts. An erasure waits for that. A merge, which a sign-in waits for, answers at once and then looks again.
 */
@Component
public class Jobs implements AutoCloseable {

    private static final Operations.Limit FINISHING = new Operations.Limit(4, "unfinished jobs");

    private static final Executor IN_A_MOMENT =
            CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS, Runnable::run);

    private final JobQueue queue;
    private final Removals removals;
    private final Merges merges;
    private final StoredLikes stored;
    private final Marks marks;
    private final Operations operations;
    private final Pools pools;
    private final Clock clock;
    private final Duration clicksUnderWay;
    private final ThreadPoolExecutor finishers = Background.pool("finisher", FINISHING.most());
    private final FailureLog failures =
            new FailureLog(LoggerFactory.getLogger(Jobs.class), "Finishing merges and removals");

    Jobs(
            JobQueue queue,
            Removals removals,
            Merges merges,
            StoredLikes stored,
            Marks marks,
            Operations operations,
            Pools pools,
            Clock clock,
            LikeSettings settings) {
        this.queue = queue;
        this.removals = removals;
        this.merges = merges;
        this.stored = stored;
        this.marks = marks;
        this.operations = operations;
        this.pools = pools;
        this.clock = clock;
        this.clicksUnderWay =
                settings.auth().jwt().enabled() || settings.takesVisitors() ? Deadline.REQUEST : Duration.ZERO;
    }

    /** A dry run only counts. */
    public CompletableFuture<Job.Done> start(Job job, @Nullable BizType type, boolean dryRun) {
        if (dryRun) {
            return operations.start(
                    job.operation(),
                    type,
                    "likes",
                    progress -> perform(job, new Run(true, clock.millis(), () -> {}, progress::advance)));
        }
        return operations
                .start(job.operation(), type, "likes", progress -> queue.add(job))
                .thenCompose(turn -> inTurn(turn, type, Deadline.forOperation()).whenComplete((done, failure) -> {
                    if (failure != null) {
                        turn.giveUp();
                    }
                }));
    }

    @EventListener(ApplicationReadyEvent.class)
    void watch() {
        pools.chores()
                .every(
                        JobQueue.BEAT,
                        () -> failures.attempt(() -> Futures.await(pools.store().run(Deadline.forRequest(), () -> {
                            queue.renew();
                            queue.takeAbandoned(this::finish);
                            return true;
                        }))));
    }

    @Override
    public void close() {
        finishers.shutdownNow();
    }

    /** A job that has to wait holds no thread meanwhile. */
    private CompletableFuture<Job.Done> inTurn(JobQueue.Turn turn, @Nullable BizType type, Deadline patience) {
        if (patience.passed()) {
            throw new Refusal(
                    Reason.RECOVERING, "An earlier merge or removal has not ended; the service does this one after it");
        }
        return operations
                .start(
                        turn.job().operation(),
                        type,
                        "likes",
                        progress -> runIfDue(turn, turn.job().kind() == Job.Kind.MERGE_USERS, progress))
                .thenCompose(done -> done.map(CompletableFuture::completedFuture)
                        .orElseGet(() -> CompletableFuture.supplyAsync(() -> turn, IN_A_MOMENT)
                                .thenCompose(again -> inTurn(again, type, patience))));
    }

    private void finish(JobQueue.Turn turn) {
        finishers.execute(() -> failures.attempt(turn.askedAt(), () -> {
            try (var progress = operations.list(turn.job().operation(), null, "likes", FINISHING)) {
                var unused = runIfDue(turn, false, progress);
            } finally {
                turn.giveUp();
            }
        }));
    }

    private Optional<Job.Done> runIfDue(JobQueue.Turn turn, boolean answersAtOnce, Operations.Progress progress) {
        Job job = turn.job();
        Deadline quiet = job.endsUser() ? revokeTokens(turn) : Deadline.in(Duration.ZERO);
        if (!turn.isDue(other -> stored.likesItemOf(job.source().number(), other))) {
            return Optional.empty();
        }
        turn.requireHeld();
        boolean looksAgain = answersAtOnce && !quiet.passed();
        Background.pause(looksAgain ? Duration.ZERO : quiet.remaining());
        try {
            Job.Done done = perform(job, new Run(false, turn.askedAt(), turn::requireHeld, progress::advance));
            if (looksAgain) {
                pools.chores().after(quiet.remaining(), () -> finish(turn));
            } else {
                turn.end();
            }
            return Optional.of(done);
        } catch (Refusal refusal) {
            if (refusal.reason() == Reason.ALREADY_MERGED) {
                turn.end();
            }
            throw refusal;
        }
    }

    /** Returns when the last click with an earlier token will have ended. A repeat spares the tokens that were issued since. */
    private Deadline revokeTokens(JobQueue.Turn turn) {
        long user = turn.job().source().number();
        long revoked = Futures.await(marks.of(user, Deadline.forRequest())).tokensFrom();
        if (revoked >= turn.askedAt()) {
            return Deadline.in(clicksUnderWay.minusMillis(Math.max(0, clock.millis() - revoked)));
        }
        long now = Math.max(turn.askedAt(), clock.millis());
        marks.edit(List.of(Id.of(user)), mark -> new UserMark(user, mark.blocked(), now));
        return Deadline.in(clicksUnderWay);
    }

    private Job.Done perform(Job job, Run run) {
        return switch (job.kind()) {
            case ERASE -> new Job.Done(removals.erase(job, run), 0);
            case PURGE -> new Job.Done(removals.purge(job, run), 0);
            case MERGE_USERS -> merges.users(job, run);
            case MERGE_ITEMS -> merges.items(job, run);
        };
    }
}
