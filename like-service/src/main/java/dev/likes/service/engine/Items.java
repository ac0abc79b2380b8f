package dev.likes.service.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.Audience;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Status;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Items as callers meet them: a merged id leads to its target, the public sees nothing of a hidden item, and a rule refuses a click. */
@Component
public class Items {

    private static final Executor IN_A_MOMENT =
            CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

    private final Engine engine;

    private final MeterRegistry meters;

    /** By type and result. */
    private final Map<List<String>, Counter> clicks = new ConcurrentHashMap<>();

    public Items(Engine engine, MeterRegistry meters) {
        this.meters = meters;
        this.engine = engine;
    }

    /** For each item that was asked about: the one that it leads to, which as a rule is itself, and that one's status. */
    public record Seen(List<Id> items, List<Status> statuses) {}

    /** The user may be {@link LikeKey#NO_USER}. */
    public CompletableFuture<Seen> read(
            BizType type, List<Id> items, long userId, Audience audience, Deadline deadline) {
        List<LikeKey> keys = new ArrayList<>(items.size());
        items.forEach(item -> keys.add(new LikeKey(item.number(), userId)));
        return engine.read(type, keys, deadline).thenCompose(found -> {
            List<Status> seen = new ArrayList<>(found.size());
            for (Status status : found) {
                if (status.rule().into() != null) {
                    return read(type, targets(items, found), userId, audience, deadline);
                }
                seen.add(status.seenBy(audience, type));
            }
            return CompletableFuture.completedFuture(new Seen(items, seen));
        });
    }

    /** A user's like or unlike. On an item that is being merged it waits, as the user's like may be at either id. */
    public CompletableFuture<Engine.Applied> click(BizType type, Change change, Deadline deadline) {
        CompletableFuture<Engine.Applied> applied = engine.apply(type, change, deadline)
                .thenApply(result -> {
                    count(type, !result.changed() ? "unchanged" : change.liked() ? "liked" : "unliked");
                    return result;
                });
        return Futures.catching(applied, RuledOut.class, ruled -> {
            ItemRule rule = ruled.rule();
            return switch (type.rules().stateOf(rule)) {
                case MERGED -> click(type, change.on(requireNonNull(rule.into())), deadline);
                case MERGING -> {
                    if (deadline.remaining().compareTo(Deadline.TO_START.multipliedBy(2)) < 0) {
                        throw ruled;
                    }
                    yield CompletableFuture.supplyAsync(() -> change, IN_A_MOMENT)
                            .thenCompose(again -> click(type, again, deadline));
                }
                case LOCKED -> throw new Refusal(Reason.ITEM_LOCKED, "The item is locked");
                case HIDDEN, UNSET -> throw new Refusal(Reason.UNKNOWN_ITEM, "There is no such item");
                case OPEN -> throw new Refusal(Reason.OWN_ITEM, "A user cannot like their own item");
            };
        });
    }

    private void count(BizType type, String result) {
        clicks.computeIfAbsent(
                        List.of(type.name(), result),
                        first -> meters.counter("likes.writes", "type", type.name(), "result", result))
                .increment();
    }

    private static List<Id> targets(List<Id> items, List<Status> found) {
        return IntStream.range(0, items.size())
                .mapToObj(i -> requireNonNullElse(found.get(i).rule().into(), items.get(i)))
                .toList();
    }
}
