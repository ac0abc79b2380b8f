package dev.likes.service.engine.direct;

import dev.likes.service.engine.Upkeep;
import dev.likes.service.model.RedisPlace;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.Roster;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** This instance's place in the store's roster, which keeps instances with and without Redis from serving side by side. */
@Component
class Presence {

    /** A running instance that was silent for so long enters again with its next beat. */
    private static final Duration SILENCE = Duration.ofMinutes(1);

    private final Roster roster;
    private final Catalog catalog;
    private final boolean abandonUnflushed;
    private final String id = UUID.randomUUID().toString();
    private volatile boolean member;
    private volatile @Nullable Refusal refusal;

    Presence(Roster roster, Catalog catalog, LikeSettings settings) {
        this.roster = roster;
        this.catalog = catalog;
        this.abandonUnflushed = settings.cache().abandonUnflushed();
    }

    boolean isMember() {
        return member;
    }

    @Nullable
    Refusal refusal() {
        return refusal;
    }

    /** It looks again after it has entered, as an instance with Redis may have entered at the same moment. */
    synchronized void join() {
        try {
            dropTheDead();
            requireNoRedis();
            roster.put(new Roster.Member(id, RedisPlace.NONE, catalog.now()));
            requireNoRedis();
        } catch (Refusal refused) {
            member = false;
            refusal = refused;
            roster.remove(id);
            throw refused;
        }
        member = true;
        refusal = null;
    }

    /** Its beat is the store's time. */
    void beat() {
        if (!roster.beat(id, catalog.now())) {
            join();
        }
    }

    synchronized void leave() {
        roster.remove(id);
    }

    void requireNoRedis() {
        if (roster.members().stream().anyMatch(Presence::hasRedis)) {
            throw new Refusal(
                    Reason.SETTINGS_CONFLICT,
                    "likes.redis.enabled is false, but an instance of this store uses Redis. If it runs, stop it first. If it did not"
                            + " stop cleanly, Redis may hold unflushed likes: start one with Redis and stop it, or give those likes up"
                            + " with likes.cache.abandon-unflushed=true");
        }
    }

    private void dropTheDead() {
        List<Roster.Member> members = roster.members();
        long silentSince = catalog.now() - SILENCE.toMillis();
        members.stream()
                .filter(other -> !hasRedis(other) && other.beat() < silentSince)
                .forEach(other -> roster.remove(other.id()));
        if (abandonUnflushed && members.stream().anyMatch(Presence::hasRedis)) {
            Background.pause(Upkeep.BEAT.multipliedBy(3));
            roster.members().stream()
                    .filter(other -> hasRedis(other) && members.contains(other))
                    .forEach(other -> roster.remove(other.id()));
        }
    }

    private static boolean hasRedis(Roster.Member member) {
        return !member.place().equals(RedisPlace.NONE);
    }
}
