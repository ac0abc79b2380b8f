package dev.likes.service.engine.direct;

import dev.likes.service.engine.Engine;
import dev.likes.service.engine.RuledOut;
import dev.likes.service.ledger.BatchWriter;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.LikeNames;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.PartitionState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Works out what one transaction's writes do, in their order, as {@code write.lua} does in Redis. It calls no server. */
final class Batch implements BatchWriter.Plan {

    private final BizType type;
    private final List<Integer> reactions;
    private final PartitionState locked;
    private final Snapshot items;
    private final RememberedClicks.Session clicks;
    private final long now;
    private final List<Change> changes = new ArrayList<>();
    private final List<Supplier<Engine.Applied>> outcomes = new ArrayList<>();

    Batch(BizType type, PartitionState locked, Snapshot items, RememberedClicks.Session clicks, long now) {
        this.type = type;
        this.reactions = type.reactions().ids();
        this.locked = locked;
        this.items = items;
        this.clicks = clicks;
        this.now = now;
    }

    /** A refusal is this write's alone. */
    void add(Write write) {
        try {
            if (!write.deadline().leavesTimeToStart()) {
                // Its caller is refused, and may go on to do the opposite.
                throw Pools.storeIsLate();
            }
            boolean changed = write.edit() != null ? setRule(write.change(), write.edit()) : apply(write);
            var applied =
                    new Engine.Applied(changed, items.status(write.change().key()));
            outcomes.add(() -> applied);
        } catch (Refusal refusal) {
            outcomes.add(() -> {
                throw refusal;
            });
        }
    }

    /** One for each write, which gives its result or throws its refusal. */
    List<Supplier<Engine.Applied>> outcomes() {
        return outcomes;
    }

    @Override
    public List<Change> changes() {
        return changes;
    }

    /** The checkpoint counts the changes, for the status. */
    @Override
    public PartitionState state() {
        Checkpoint last = locked.checkpoint();
        return locked.advancedTo(locked.epoch(), new Checkpoint(last.millis(), last.sequence() + changes.size()));
    }

    /** Bulk work has batches as large as a flush's, and its caller counts on their announcement. */
    @Override
    public boolean announcesLater() {
        return type.events() != BizType.Events.PER_CHANGE
                && changes.stream().allMatch(change -> change.cause() == Change.Cause.USER || change.rule() != null);
    }

    private boolean setRule(Change carrier, UnaryOperator<ItemRule> edit) {
        long item = carrier.key().bizId();
        ItemRule next = edit.apply(items.rule(item));
        if (next.equals(items.rule(item))) {
            return false;
        }
        items.setRule(item, next);
        return changes.add(new Change(item, next, carrier.names()));
    }

    private boolean apply(Write write) {
        Change change = write.change();
        ItemRule rule = items.rule(change.key().bizId());
        if (!type.rules().allow(change, rule)) {
            throw new RuledOut(rule);
        }
        int before = changes.size();
        for (int reaction : change.reaction() == Reactions.ANY ? reactions : List.of(change.reaction())) {
            Change one = change.ofReaction(reaction);
            if (clicks.admit(one, write.clicksStandFrom()) && one.liked() != holds(one.key(), reaction)) {
                makeWayFor(one);
                record(one);
            }
        }
        return changes.size() > before;
    }

    /** On an exclusive type, the user's old reaction goes in the same step. */
    private void makeWayFor(Change change) {
        for (int old : change.liked() && type.reactions().exclusive() ? reactions : List.<Integer>of()) {
            if (holds(change.key(), old)) {
                record(new Change(change.key(), false, Change.NOW, change.cause(), old, LikeNames.NONE, true));
            }
        }
    }

    private boolean holds(LikeKey key, int reaction) {
        return items.holds(key, reactions.indexOf(reaction));
    }

    private void record(Change change) {
        items.toggle(change.key(), reactions.indexOf(change.reaction()));
        changes.add(change.at() == Change.NOW ? change.at(now) : change);
    }
}
