package dev.likes.service.engine.cached.membership;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.Epochs;
import dev.likes.service.redis.InstanceMarks;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.Roster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** This instance's place in the store's roster. Until it has one, it may not recover a partition, and so uses none. */
@Component
public class Membership {

    private static final Duration SILENCE = Duration.ofSeconds(10);
    private static final Duration REFUSED_FOR = Duration.ofSeconds(10);

    private final Roster roster;
    private final InstanceMarks marks;
    private final Admission admission;
    private final Epochs epochs;
    private final String id = UUID.randomUUID().toString();
    private final AtomicLong beats = new AtomicLong();
    private Map<Sign, Deadline> lastSigns = Map.of();
    private volatile boolean member;
    private volatile @Nullable Refusal refusal;
    private Deadline askAgain = Deadline.in(Duration.ZERO);

    Membership(Roster roster, InstanceMarks marks, Admission admission, Epochs epochs) {
        this.roster = roster;
        this.marks = marks;
        this.admission = admission;
        this.epochs = epochs;
    }

    /** A member's beat in the store and its mark in Redis. While either moves, it lives. */
    private record Sign(String id, long beat, long mark) {}

    public boolean isMember() {
        return member;
    }

    /** Why this instance was last turned away, unless it has joined since. */
    public @Nullable Refusal refusal() {
        return refusal;
    }

    /** Joins the roster unless this instance is in it, or throws why it may not. */
    public void require() {
        if (!isListed()) {
            join();
        }
    }

    /** Shows that this instance lives, and drops the members that no longer do. Their changes are in this Redis, so nothing is left behind. */
    public void beat() {
        Map<Sign, Deadline> before = lastSigns;
        lastSigns = Map.of();
        long beat = beats.incrementAndGet();
        if (member && !marks.set(id, beat)) {
            admission.excuseUnseen();
        }
        if (!member || !roster.beat(id, beat)) {
            join();
            return;
        }
        List<Roster.Member> members = roster.members();
        Map<String, Long> seen =
                marks.of(members.stream().map(Roster.Member::id).toList());
        try {
            admission.watch(new Roster.Member(id, marks.place(), beat), members, seen);
        } catch (Refusal parted) {
            turnAway(parted, REFUSED_FOR);
            remove(id);
            throw parted;
        }
        lastSigns = members.stream()
                .map(other -> new Sign(other.id(), other.beat(), seen.getOrDefault(other.id(), 0L)))
                .collect(toMap(sign -> sign, sign -> before.getOrDefault(sign, Deadline.in(SILENCE))));
        lastSigns.forEach((sign, silent) -> {
            if (silent.passed()) {
                remove(sign.id());
            }
        });
    }

    /** Only after a last flush: the roster then no longer stands in the way of another Redis. */
    public synchronized void leave() {
        turnAway(Refusal.stopping(null), Duration.ofDays(1));
        remove(id);
    }

    private boolean isListed() {
        return member
                && roster.members().stream().anyMatch(listed -> listed.id().equals(id));
    }

    /** It looks again after it has entered, as another instance may have entered at the same moment. */
    private synchronized void join() {
        Refusal standing = refusal;
        if (standing != null && !askAgain.passed()) {
            throw standing;
        }
        if (isListed()) {
            return;
        }
        long beat = beats.incrementAndGet();
        try {
            markIfWritable(beat);
            Set<String> known = admission.check(Set.of(id));
            roster.put(new Roster.Member(id, marks.place(), beat));
            admission.check(known);
        } catch (RuntimeException failure) {
            if (failure instanceof Refusal refused && refused.reason() == Reason.REDIS_MISCONFIGURED) {
                turnAway(refused, REFUSED_FOR);
            }
            if (!member) {
                withdraw(failure);
            }
            throw failure;
        }
        member = true;
        refusal = null;
    }

    private void markIfWritable(long beat) {
        try {
            marks.set(id, beat);
        } catch (Refusal refused) {
            if (refused.reason() != Reason.REDIS_READ_ONLY) {
                throw refused;
            }
        }
    }

    private synchronized void turnAway(Refusal why, Duration time) {
        member = false;
        refusal = why;
        askAgain = Deadline.in(time);
        epochs.distrustAll();
    }

    private void withdraw(RuntimeException why) {
        try {
            roster.remove(id);
            if (refusal != null) {
                marks.remove(id);
            }
        } catch (RuntimeException alsoFailed) {
            why.addSuppressed(alsoFailed);
        }
    }

    private void remove(String instance) {
        roster.remove(instance);
        marks.remove(instance);
    }
}
