package dev.likes.service.engine.cached.membership;

import dev.likes.service.engine.Upkeep;
import dev.likes.service.model.RedisPlace;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.InstanceMarks;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.store.Roster;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Decides whether this instance may join the members that the store lists. */
@Component
class Admission {
    /** Time for two beats of every running member. */
    private static final Duration PATIENCE = Upkeep.BEAT.multipliedBy(5).dividedBy(2);

    private static final Duration POLL = Duration.ofMillis(200);

    private final Roster roster;
    private final InstanceMarks marks;
    private final boolean abandonUnflushed;
    private Map<String, Long> unseenSince = Map.of();

    Admission(Roster roster, InstanceMarks marks, LikeSettings settings) {
        this.roster = roster;
        this.marks = marks;
        this.abandonUnflushed = settings.cache().abandonUnflushed();
    }

    /** Throws unless every member but the known ones shares this instance's Redis. Returns the ids that are now known. */
    Set<String> check(Set<String> known) {
        Set<String> accepted = new HashSet<>(known);
        Map<String, Long> firstBeats = new HashMap<>();
        for (Deadline deadline = Deadline.in(PATIENCE); ; Background.pause(POLL)) {
            List<Roster.Member> unseen = unseen(accepted);
            for (Roster.Member member : unseen) {
                long beats = member.beat() - firstBeats.computeIfAbsent(member.id(), id -> member.beat());
                // One beat can go unseen on the same Redis, if that was emptied just then.
                if (beats >= (member.place().equals(marks.place()) ? 2 : 1)) {
                    throw running(member.place());
                }
            }
            if (unseen.isEmpty() || deadline.passed()) {
                unseen.forEach(this::requireNothingLeftBehind);
                unseen.forEach(stopped -> accepted.add(stopped.id()));
                return accepted;
            }
        }
    }

    /**
     * Throws if an older member has beaten three times in a row where this instance cannot see it. That member may have been
     * silent when this instance was admitted, or their Redis servers have parted since.
     */
    void watch(Roster.Member self, List<Roster.Member> members, Map<String, Long> seen) {
        Map<String, Long> unseen = new HashMap<>();
        for (Roster.Member member : members) {
            if (seen.getOrDefault(member.id(), -1L) < member.beat()) {
                unseen.put(member.id(), unseenSince.getOrDefault(member.id(), member.beat()));
            }
        }
        unseenSince = unseen;
        for (Roster.Member member : members) {
            if (member.beat() >= self.beat() && member.beat() - unseen.getOrDefault(member.id(), member.beat()) >= 3) {
                throw running(member.place());
            }
        }
    }

    /** For when Redis has lost this instance's own mark: the others' will have gone the same way. */
    void excuseUnseen() {
        unseenSince = Map.of();
    }

    /** A member marks Redis before the roster, so on its own Redis the mark is never behind. */
    private List<Roster.Member> unseen(Set<String> accepted) {
        List<Roster.Member> others = roster.members().stream()
                .filter(member -> !accepted.contains(member.id()))
                .toList();
        Map<String, Long> seen = marks.of(others.stream().map(Roster.Member::id).toList());
        others.stream()
                .filter(member -> seen.getOrDefault(member.id(), -1L) >= member.beat())
                .forEach(member -> accepted.add(member.id()));
        return others.stream().filter(member -> !accepted.contains(member.id())).toList();
    }

    private void requireNothingLeftBehind(Roster.Member stopped) {
        if (stopped.place().equals(marks.place())) {
            return;
        }
        if (!abandonUnflushed && !stopped.place().equals(RedisPlace.NONE)) {
            throw new Refusal(
                    Reason.REDIS_MISCONFIGURED,
                    "An instance of this store that did not stop cleanly may have unflushed likes elsewhere: "
                            + difference(stopped.place())
                            + ". Start one with the old value and stop it, or give those likes up with likes.cache.abandon-unflushed=true");
        }
        roster.remove(stopped.id());
    }

    private Refusal running(RedisPlace theirs) {
        return new Refusal(
                Reason.REDIS_MISCONFIGURED,
                "A running instance of this store keeps its likes elsewhere: " + difference(theirs)
                        + ". Give every instance the same value; to change it, stop them all first");
    }

    /** Callers of the API may read this, so it names the setting and neither value. */
    private String difference(RedisPlace theirs) {
        RedisPlace ours = marks.place();
        if (theirs.equals(RedisPlace.NONE)) {
            return "it has likes.redis.enabled=false";
        }
        if (!theirs.keyPrefix().equals(ours.keyPrefix())) {
            return "it has another likes.cache.key-prefix";
        }
        if (theirs.database() != ours.database()) {
            return "it has another spring.data.redis.database";
        }
        return "its spring.data.redis.host and port, or cluster or sentinel settings, lead to another server";
    }
}
