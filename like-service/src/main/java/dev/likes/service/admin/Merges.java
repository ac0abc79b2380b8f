package dev.likes.service.admin;

import dev.likes.service.admin.status.Operations;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.Like;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Names;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Moves a user's likes to another user, or an item's to another item. Each like is stored at the target before it is
 * taken from the source. So a merge that is cut off loses nothing, and repeating it finishes it.
 */
@Component
public class Merges {
    private final BizTypes types;
    private final StoredLikes stored;
    private final NameTable names;
    private final Removals removals;
    private final Engine engine;

    private final DatedChanges dated;
    private final Operations operations;

    Merges(
            BizTypes types,
            StoredLikes stored,
            NameTable names,
            Removals removals,
            Engine engine,
            DatedChanges dated,
            Operations operations) {
        this.types = types;
        this.stored = stored;
        this.names = names;
        this.removals = removals;
        this.engine = engine;

        this.dated = dated;
        this.operations = operations;
    }

    /** A like is dropped where the target had one already, or a later reaction in its place. */
    public record Merged(long moved, long dropped) {
        static final Merged NOTHING = new Merged(0, 0);

        Merged plus(Merged more) {
            return new Merged(moved + more.moved, dropped + more.dropped);
        }
    }

    /** Covers every type that the store has, configured or not. */
    public CompletableFuture<Merged> users(Id from, Id into, boolean dryRun) {
        requireTwo(from, into);
        return operations.start("merge", null, "likes", progress -> {
            engine.flush(types.storedPartitions());
            Merged merged = types.stored().stream()
                    .map(type -> move(
                            type,
                            stored.ofUser(type, from.number(), Instant.EPOCH),
                            dryRun,
                            progress,
                            likes -> forUser(into, type, likes)))
                    .reduce(Merged.NOTHING, Merged::plus);
            if (!dryRun) {
                removals.forgetName(from.number());
            }
            return merged;
        });
    }

    public CompletableFuture<Merged> items(BizType type, Id from, Id into, boolean dryRun) {
        requireTwo(from, into);
        return operations.start("merge", type, "likes", progress -> {
            engine.flush(List.of(type.partitionOf(from.number())));
            return move(
                    type,
                    stored.ofItem(type.eachReaction(), from.number()),
                    dryRun,
                    progress,
                    likes -> forItem(into, likes));
        });
    }

    /** Each copy brings its item's name, in case that item is being purged. */
    private Stream<Change> forUser(Id into, BizType type, List<Like> likes) {
        Names items = Names.ofItems(names, type, likes.stream().map(Like::bizId));
        return likes.stream()
                .map(like ->
                        copy(like, items.has(like.bizId()) ? items.idOf(like.bizId()) : Id.of(like.bizId()), into));
    }

    /** Each copy brings its user's name, as any like does, in case that user is being erased. */
    private Stream<Change> forItem(Id into, List<Like> likes) {
        Names users = Names.ofUsers(names, likes.stream().map(Like::userId));
        return likes.stream()
                .filter(like -> users.has(like.userId()))
                .map(like -> copy(like, into, users.idOf(like.userId())));
    }

    private Merged move(
            BizType type,
            List<StoredLikes.Walk> walks,
            boolean dryRun,
            Operations.Progress progress,
            Function<List<Like>, Stream<Change>> copies) {
        DatedChanges.Run additions = dated.begin(type, dryRun);
        var offered = new AtomicLong();
        stored.remove(walks, dryRun, progress, (reaction, likes) -> {
            List<Change> some = copies.apply(likes)
                    .map(copy -> copy.ofReaction(reaction.id()))
                    .toList();
            offered.addAndGet(some.size());
            additions.apply(some);
            additions.finish();
        });
        long moved = additions.finish().added();
        return new Merged(moved, offered.get() - moved);
    }

    private static Change copy(Like like, Id item, Id user) {
        return new Change(item, user, true, like.likedAt(), Change.Cause.IMPORT);
    }

    private static void requireTwo(Id from, Id into) {
        if (from.number() == into.number()) {
            throw Refusal.invalid("into must differ from the id that is merged");
        }
    }
}
