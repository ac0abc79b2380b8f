package dev.likes.service.admin.jobs;

import dev.likes.service.engine.Bulk;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Reaction;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Records;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Takes away the stored likes of one user or one item, some at a time. They go as unlikes, so caches and columns follow. */
@Component
class StoredLikes {

    private static final int ROWS_PER_STEP = 2000;

    private final Records records;
    private final Engine engine;
    private final BizTypes types;

    StoredLikes(Records records, Engine engine, BizTypes types) {
        this.types = types;
        this.records = records;
        this.engine = engine;
    }

    /** Some of the likes in one reaction. */
    record Walk(Reaction reaction, Iterable<List<Like>> steps) {}

    /** Those of the types that the store has, configured or not, which a job covers. */
    List<BizType> typesOf(Job job) {
        return types.storedSoon().stream().filter(job::covers).toList();
    }

    /** The reactions of these types in which the user has a like, once all that was acknowledged of them is stored. */
    List<Reaction> reactionsOf(List<BizType> among, long userId) {
        engine.flushUser(BizTypes.partitionsOf(among), userId);
        return records.reactionsOf(among, userId);
    }

    boolean likesItemOf(long userId, Job ofItem) {
        List<LikeKey> key = List.of(new LikeKey(ofItem.source().number(), userId));
        return reactionsOf(typesOf(ofItem), userId).stream()
                .anyMatch(reaction -> !records.existing(reaction, key).isEmpty());
    }

    /** Those that were given at that time or later. */
    List<Walk> ofUser(List<BizType> among, long userId, Instant since) {
        return walks(
                reactionsOf(among, userId),
                reaction -> Chunks.walk(
                        Records.After.START,
                        like -> new Records.After(like.likedAt(), like.bizId()),
                        after -> records.likesOfUser(reaction, userId, after, ROWS_PER_STEP).stream()
                                .filter(like ->
                                        !Instant.ofEpochMilli(like.likedAt()).isBefore(since))
                                .toList()));
    }

    /** Goes in the order of the user hash, so that each step needs only a few pages. */
    List<Walk> ofItem(List<Reaction> reactions, long bizId) {
        return walks(
                reactions,
                reaction -> Chunks.walk(
                        new LikeKey(bizId, LikeKey.NO_USER),
                        Like::key,
                        after -> records.scan(reaction, after, ROWS_PER_STEP).stream()
                                .filter(like -> like.bizId() == bizId)
                                .toList()));
    }

    /** Returns how many likes were removed, or would be. Each step's likes go to {@code first} while they are still there. */
    long remove(List<Walk> walks, Run run, BiConsumer<Reaction, List<Like>> first) {
        long removed = 0;
        for (Walk walk : walks) {
            Bulk removals = engine.bulk(walk.reaction().type());
            for (List<Like> likes : walk.steps()) {
                run.requireTurn().run();
                first.accept(walk.reaction(), likes);
                run.requireTurn().run();
                if (run.dry()) {
                    removed += likes.size();
                } else {
                    removals.apply(
                            likes.stream()
                                    .map(like -> removal(walk.reaction(), like))
                                    .toList(),
                            Bulk.NO_CLICK_STANDS);
                }
                run.advanced().accept(likes.size());
            }
            removed += removals.finish().removed();
        }
        return removed;
    }

    private static Change removal(Reaction reaction, Like like) {
        return new Change(like.key(), false, Change.NOW, Change.Cause.REMOVAL).ofReaction(reaction.id());
    }

    private static List<Walk> walks(List<Reaction> reactions, Function<Reaction, Iterable<List<Like>>> steps) {
        return reactions.stream()
                .map(reaction -> new Walk(reaction, steps.apply(reaction)))
                .toList();
    }
}
