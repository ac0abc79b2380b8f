package dev.likes.service.admin.jobs;

import static java.util.Objects.requireNonNull;

import dev.likes.service.admin.DatedChanges;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeNames;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Names;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Moves a user's likes to another user, or an item's to another item. Each is stored at the target before it leaves the source,
 * unless its user has clicked there since the merge was asked for.
 */
@Component
class Merges {

    private final StoredLikes stored;
    private final NameTable names;
    private final ItemTable items;
    private final UserTraces traces;
    private final Engine engine;
    private final DatedChanges dated;
    private final Clock clock;

    Merges(
            StoredLikes stored,
            NameTable names,
            ItemTable items,
            UserTraces traces,
            Engine engine,
            DatedChanges dated,
            Clock clock) {
        this.clock = clock;
        this.stored = stored;
        this.names = names;
        this.items = items;
        this.traces = traces;
        this.engine = engine;
        this.dated = dated;
    }

    Job.Done users(Job job, Run run) {
        List<BizType> types = stored.typesOf(job);
        Id into = requireNonNull(job.target());
        Job.Done done = move(stored.ofUser(types, job.source().number(), Instant.EPOCH), run, (type, likes) -> {
            // Each copy brings its item's name, as any like does.
            Names texts = Names.ofItems(names, type, likes.stream().map(Like::bizId));
            return likes.stream()
                    .map(like ->
                            copy(like, texts.has(like.bizId()) ? texts.idOf(like.bizId()) : Id.of(like.bizId()), into));
        });
        if (!run.dry()) {
            traces.remove(types, job.source().number(), into);
        }
        return done;
    }

    /** From its first step, reads of the source lead to the target and clicks on it wait, so its likes stand still. */
    Job.Done items(Job job, Run run) {
        BizType type = stored.typesOf(job).get(0);
        Id from = job.source();
        engine.flush(List.of(type.partitionOf(from.number())));
        ItemRule rule = items.rules(type, List.of(from.number())).apply(from.number());
        // A repeat goes on where it was going, whatever has become of the target's lead since.
        Id into = rule.state() == ItemRule.State.MERGING
                ? endOfLead(type, from)
                : endOfLead(type, requireNonNull(job.target()));
        long leadsTo = endOfLead(type, from).number();
        if (into.number() == from.number() || (leadsTo != from.number() && leadsTo != into.number())) {
            throw new Refusal(
                    Reason.ALREADY_MERGED,
                    into.number() == from.number()
                            ? "into has been merged into this item"
                            : "This item has been merged into another");
        }
        dated.begin(type, run.dry()).watch(type.partitionOf(into.number()));
        lead(type, from, into, ItemRule.State.MERGING, run);
        Job.Done done = move(stored.ofItem(type.eachReaction(), from.number()), run, (same, likes) -> {
            Names texts = Names.ofUsers(names, likes.stream().map(Like::userId));
            return likes.stream()
                    .map(like -> copy(
                            like, into, texts.has(like.userId()) ? texts.idOf(like.userId()) : Id.of(like.userId())));
        });
        lead(type, from, into, ItemRule.State.MERGED, run);
        return done;
    }

    private Id endOfLead(BizType type, Id item) {
        return items.leads(type, Set.of(item.number())).getOrDefault(item.number(), item);
    }

    private void lead(BizType type, Id from, Id into, ItemRule.State state, Run run) {
        if (!run.dry()) {
            run.requireTurn().run();
            Futures.await(engine.edit(
                    type,
                    from.number(),
                    new LikeNames(from.name(), null),
                    rule -> rule.leadingTo(into, state),
                    Deadline.forOperation()));
        }
    }

    private Job.Done move(
            List<StoredLikes.Walk> walks, Run run, BiFunction<BizType, List<Like>, Stream<Change>> copies) {
        var moved = new AtomicLong();
        long taken = stored.remove(walks, run, (reaction, likes) -> {
            DatedChanges.Run additions = dated.begin(reaction.type(), run.dry());
            additions.applyAsOf(
                    copies.apply(reaction.type(), likes)
                            .map(copy -> copy.ofReaction(reaction.id()))
                            .toList(),
                    Duration.ofMillis(clock.millis() - run.askedAt()));
            moved.addAndGet(additions.finish().added());
        });
        return new Job.Done(moved.get(), Math.max(0, taken - moved.get()));
    }

    private static Change copy(Like like, Id item, Id user) {
        return new Change(item, user, true, like.likedAt(), Change.Cause.IMPORT);
    }
}
