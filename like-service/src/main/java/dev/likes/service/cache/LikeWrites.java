package dev.likes.service.cache;

import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.settings.LikeSettings;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Likes and unlikes on resident pages, many to a call of {@code write.lua}, or of {@code react.lua} for a type with
 * reactions. It tries once; the caller decides what follows.
 */
@Component
public class LikeWrites {
    private final Scripts scripts;
    private final DepthHints hints;
    private final Touched touched;
    private final long hardLimit;
    private volatile boolean used;

    LikeWrites(Scripts scripts, DepthHints hints, Touched touched, LikeSettings settings) {
        this.scripts = scripts;
        this.hints = hints;
        this.touched = touched;
        this.hardLimit = settings.backlog().hardLimit();
    }

    /**
     * One try at a change.
     *
     * @param repeat a first try guesses how deep the page lies; a repeat names every level
     * */
    public record Attempt(Change change, boolean repeat) {}

    /** Applies those of up to 500 changes whose pages are resident and have room, in one atomic step. */
    public List<WriteResult> write(Partition partition, List<Attempt> attempts) {
        return write(partition, attempts, Clicks.NEVER);
    }

    /** The same, but a change gives way to a later click of its user, if {@link Clicks} has one from that time on. */
    public List<WriteResult> write(Partition partition, List<Attempt> attempts, long clicksStandFrom) {
        used = true;
        touched.add(partition);
        Consumer<Call> shared = call -> call.clicks().arg(hardLimit).arg(clicksStandFrom);
        return partition.type().reactions().isEmpty()
                ? writeLikes(partition, attempts, shared)
                : writeReactions(partition, attempts, shared);
    }

    /** Whether this instance has ever tried a write. */
    public boolean wasUsed() {
        return used;
    }

    /** Splits each of these pages into 16, unless it has been split meanwhile. */
    public void split(Partition partition, Collection<Page> pages) {
        for (Page page : Set.copyOf(pages)) {
            scripts.run(Script.SPLIT, partition, call -> {
                call.page(page).arg(page.depth());
                page.children().forEach(call::page);
            });
        }
    }

    private List<WriteResult> writeLikes(Partition partition, List<Attempt> attempts, Consumer<Call> shared) {
        Reply reply = scripts.run(Script.WRITE, partition, call -> {
            shared.accept(call);
            call.arg(declarePages(call, List.of(partition), attempts));
            addChanges(call, attempts);
        });
        var position = new Position(reply.epoch(), reply.number());
        return attempts.stream()
                .map(attempt -> {
                    Answer answer =
                            hints.next(reply, partition, attempt.change().key());
                    var after = new Lookup(
                            answer.kind() != Answer.Kind.NOT_LOADED,
                            attempt.change().liked(),
                            answer.count(),
                            answer.depth());
                    return WriteResult.of(answer, new ItemLookup(List.of(after)), position);
                })
                .toList();
    }

    private List<WriteResult> writeReactions(Partition partition, List<Attempt> attempts, Consumer<Call> shared) {
        List<Partition> reactions = partition.eachReaction();
        List<Integer> ids = partition.type().reactions().ids();
        Reply reply = scripts.run(Script.REACT, partition, call -> {
            shared.accept(call);
            ids.stream()
                    .skip(1)
                    .map(call.names()::ofReaction)
                    .forEach(keys -> call.key(keys.counts()).key(keys.used()));
            call.arg(declarePages(call, reactions, attempts))
                    .arg(ids.size())
                    .arg(partition.type().reactions().exclusive() ? 1 : 0);
            addChanges(call, attempts);
            attempts.forEach(attempt -> call.arg(ids.indexOf(attempt.change().reaction()) + 1L));
            ids.forEach(id -> call.arg(JournalLines.mark(id)));
        });
        var position = new Position(reply.epoch(), reply.number());
        return attempts.stream()
                .map(attempt -> {
                    Answer outcome = Answer.unpack(reply.number());
                    var after = new ItemLookup(reactions.stream()
                            .map(reaction -> Lookup.of(
                                    hints.next(reply, reaction, attempt.change().key())))
                            .toList());
                    return WriteResult.of(outcome, after, position);
                })
                .toList();
    }

    /** Adds the keys on the way to each change's page in each reaction, and returns how deep each way goes. */
    private String declarePages(Call call, List<Partition> reactions, List<Attempt> attempts) {
        var depths = new StringBuilder(attempts.size() * reactions.size());
        for (Attempt attempt : attempts) {
            LikeKey key = attempt.change().key();
            for (Partition reaction : reactions) {
                int depth = attempt.repeat() ? Page.MAX_DEPTH : hints.generous(reaction, key);
                depths.append(depth);
                call.path(reaction.type().reaction(), Page.of(key, depth));
            }
        }
        return depths.toString();
    }

    private static void addChanges(Call call, List<Attempt> attempts) {
        attempts.forEach(attempt -> call.arg(attempt.change().key().bizId()));
        attempts.forEach(attempt -> call.arg(attempt.change().key().userId()));
        attempts.forEach(attempt -> call.arg(JournalLines.action(attempt.change())));
    }
}
