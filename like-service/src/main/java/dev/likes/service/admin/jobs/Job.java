package dev.likes.service.admin.jobs;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.failure.Refusal;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An erasure, a purge or a merge. Its JSON waits in the store until it is done, so its fields may only be added to.
 *
 * @param typeId null for every type
 * @param reaction the id of the only one to purge
 * @param since the time of the first likes to erase
 */
public record Job(
        Kind kind,
        @Nullable Integer typeId,
        Id source,
        @Nullable Id target,
        @Nullable Integer reaction,
        @Nullable Instant since) {

    enum Kind {
        ERASE,
        PURGE,
        MERGE_USERS,
        MERGE_ITEMS
    }

    /**
     * What became of the source's likes.
     *
     * @param dropped in a merge, those that the target had already, or had a later reaction in their place
     */
    public record Done(long moved, long dropped) {}

    public Job {
        if (target != null && source.number() == target.number()) {
            throw Refusal.invalid("into must differ from the id that is merged");
        }
    }

    /** With neither a type nor a time, it covers every type that the store has, configured or not, and the user's other traces. */
    public static Job erasing(Id user, @Nullable BizType only, @Nullable Instant since) {
        return new Job(Kind.ERASE, only == null ? null : only.id(), user, null, null, since);
    }

    public static Job purging(BizType type, Id item, @Nullable Reaction only) {
        return new Job(Kind.PURGE, type.id(), item, null, only == null ? null : only.id(), null);
    }

    public static Job mergingUsers(Id from, Id into) {
        return new Job(Kind.MERGE_USERS, null, from, into, null, null);
    }

    public static Job mergingItems(BizType type, Id from, Id into) {
        return new Job(Kind.MERGE_ITEMS, type.id(), from, into, null, null);
    }

    /** As the status calls it. */
    String operation() {
        return target != null ? "merge" : kind == Kind.ERASE ? "erase" : "purge";
    }

    boolean concernsUsers() {
        return kind == Kind.ERASE || kind == Kind.MERGE_USERS;
    }

    /** Whether nothing is to be left of its user. */
    boolean endsUser() {
        return concernsUsers() && typeId == null && since == null;
    }

    boolean covers(BizType type) {
        return typeId == null || typeId == type.id();
    }

    /**
     * Whether the two could touch one like. An item's job may take minutes, so a user's waits for it only if it must.
     *
     * @param likesItemOf whether this job's user likes the item of another
     */
    boolean mustWaitFor(Job earlier, Predicate<Job> likesItemOf) {
        if (concernsUsers() != earlier.concernsUsers()) {
            return earlier.concernsUsers() || likesItemOf.test(earlier);
        }
        boolean sameId = ids().anyMatch(id -> earlier.ids().anyMatch(other -> other == id));
        // A merged id leads on, so a merge may touch any item of its type.
        return concernsUsers()
                ? sameId
                : Objects.equals(typeId, earlier.typeId) && (sameId || target != null || earlier.target != null);
    }

    private LongStream ids() {
        return Stream.of(source, requireNonNullElse(target, source)).mapToLong(Id::number);
    }
}
