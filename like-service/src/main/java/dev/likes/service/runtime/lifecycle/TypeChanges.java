package dev.likes.service.runtime.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Makes this instance's kinds of ids and lists of reactions the store's, unless they do not fit what is stored. */
@Component
class TypeChanges {
    private static final int ROWS_PER_STEP = 2000;

    private final BizTypes types;
    private final Catalog catalog;
    private final Records records;
    private final Engine engine;
    private final LikeSettings settings;
    private final IdKind userIds;

    TypeChanges(BizTypes types, Catalog catalog, Records records, Engine engine, LikeSettings settings) {
        this.types = types;
        this.catalog = catalog;
        this.records = records;
        this.engine = engine;
        this.settings = settings;
        this.userIds = settings.auth().userIds();
    }

    /** Throws if the settings do not fit the flushed likes. It needs no Redis. */
    void check() {
        check(catalog.types(), types.stored(), catalog.userIds());
    }

    /**
     * Checks, changes the store, and checks again. The change closes the engine to writes under the old reactions, so the
     * second check sees every like that slipped in. If it fails, the change is undone.
     */
    void imposeIdsAndReactions() {
        List<Catalog.Entry> before = catalog.types();
        IdKind usersBefore = catalog.userIds();
        List<Catalog.Entry> changing = before.stream()
                .filter(entry -> !withOwnIdsAndReactions(entry).equals(entry))
                .toList();
        if (!changing.isEmpty() || usersBefore != userIds) {
            List<BizType> stored = types.stored();
            flushAndCheck(before, stored, usersBefore);
            if (!catalog.types().containsAll(changing) || catalog.userIds() != usersBefore) {
                // Another instance changed them during the flush.
                imposeIdsAndReactions();
                return;
            }
            try {
                store(changing.stream().map(this::withOwnIdsAndReactions).toList(), usersBefore, userIds);
                flushAndCheck(before, stored, usersBefore);
            } catch (RuntimeException failure) {
                store(changing, userIds, usersBefore);
                throw failure;
            }
        }
        types.refresh();
    }

    /** Notes how each type is spelled and announced, for the instances that are not configured with it. */
    void publish() {
        for (Catalog.Entry stored : catalog.types()) {
            own(stored.id())
                    .map(type -> new Catalog.Entry(
                            stored.id(),
                            type.name(),
                            type.events(),
                            type.routingKey(),
                            stored.ids(),
                            stored.reactions(),
                            stored.exclusive()))
                    .filter(entry -> !entry.equals(stored))
                    .ifPresent(catalog::update);
        }
    }

    /** Why this instance should take no more likes, if a later one has made its kind of ids invalid. */
    Optional<Refusal> outdatedIds() {
        if (!userIds.canBecome(catalog.userIds())) {
            return Optional.of(outdated("auth.user-ids"));
        }
        return catalog.types().stream()
                .filter(stored -> own(stored.id())
                        .filter(type -> !type.ids().canBecome(stored.ids()))
                        .isPresent())
                .findFirst()
                .map(stored -> outdated("types." + stored.name() + ".ids"));
    }

    private Catalog.Entry withOwnIdsAndReactions(Catalog.Entry stored) {
        return own(stored.id())
                .map(type -> new Catalog.Entry(
                        stored.id(),
                        stored.name(),
                        stored.events(),
                        stored.routingKey(),
                        type.ids(),
                        type.reactions().names(),
                        type.reactions().exclusive()))
                .orElse(stored);
    }

    private Optional<BizType> own(int id) {
        return types.asInSettings().stream().filter(type -> type.id() == id).findFirst();
    }

    private void store(List<Catalog.Entry> entries, IdKind usersWere, IdKind users) {
        entries.forEach(catalog::update);
        if (users != usersWere) {
            catalog.setUserIds(users);
        }
    }

    private void flushAndCheck(List<Catalog.Entry> entries, List<BizType> stored, IdKind users) {
        engine.flush(types.storedPartitions());
        check(entries, stored, users);
    }

    private void check(List<Catalog.Entry> entries, List<BizType> stored, IdKind users) {
        if (!users.canBecome(userIds) && stored.stream().anyMatch(this::hasLikes)) {
            throw otherIds("auth.user-ids", users, userIds);
        }
        Map<Integer, IdKind> kinds = entries.stream().collect(toMap(Catalog.Entry::id, Catalog.Entry::ids));
        for (BizType old : stored) {
            own(old.id()).ifPresent(type -> {
                IdKind kind = requireNonNull(kinds.get(type.id()));
                if (!kind.canBecome(type.ids()) && hasLikes(old)) {
                    throw otherIds("types." + type.name() + ".ids", kind, type.ids());
                }
                checkReactions(old, type.reactions());
                checkExclusive(old, type);
            });
        }
    }

    private void checkReactions(BizType old, Reactions wanted) {
        String setting = "types." + old.name();
        // Also those that have left the list, as a start that died midway may have dropped one too early.
        List<Reactions.Named> ever = new ArrayList<>(old.reactions().all());
        ever.addAll(catalog.reactionsEver(old.id()));
        for (Reactions.Named stored : ever) {
            Optional<Reactions.Named> kept = wanted.named(stored.name());
            boolean first = stored.id() == Reactions.FIRST;
            if (kept.isEmpty() && records.hasAny(new Reaction(old, stored.id()))) {
                throw conflict(setting + ".reactions leaves out '" + stored.name()
                        + "', which has stored reactions; put it back");
            }
            if (first && !wanted.isEmpty() && !wanted.names().get(0).equalsIgnoreCase(stored.name()) && hasLikes(old)) {
                throw conflict(setting + ".reactions must begin with '" + stored.name()
                        + "', as the type's stored likes belong to it");
            }
        }
    }

    /** One instance's slip would let users give two reactions on all instances, and there is no way back from that. */
    private void checkExclusive(BizType old, BizType wanted) {
        String setting = "types." + wanted.name();
        boolean was = old.reactions().exclusive();
        boolean is = wanted.reactions().exclusive();
        if (was && !is && !wanted.reactions().isEmpty() && !settings.of(wanted).endExclusive()) {
            throw conflict(
                    setting + ".exclusive is false, but has been true; to let users hold several reactions from now on,"
                            + " start once with likes." + setting + ".end-exclusive=true");
        }
        if (!was && is && hasSecondReactions(old)) {
            throw conflict(setting + ".exclusive must stay false, as a user holds several reactions on one item");
        }
    }

    /** Whether a user holds two reactions on one item. It reads every reaction after the type's first. */
    private boolean hasSecondReactions(BizType type) {
        List<Reaction> reactions = type.eachReaction();
        for (Reaction reaction : reactions.subList(1, reactions.size())) {
            for (List<Like> likes : records.all(reaction, ROWS_PER_STEP)) {
                List<LikeKey> keys = likes.stream().map(Like::key).toList();
                // The first is read again, as a switch between two reads would look like both.
                if (reactions.subList(0, reaction.place()).stream()
                        .map(other -> records.existing(other, keys).keySet())
                        .anyMatch(both -> !records.existing(reaction, both).isEmpty())) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean hasLikes(BizType type) {
        return type.eachReaction().stream().anyMatch(records::hasAny);
    }

    private static Refusal otherIds(String setting, IdKind stored, IdKind wanted) {
        return conflict(
                (setting + " is " + lower(wanted) + ", but likes are stored with ids of the kind " + lower(stored))
                        + "; over stored likes, only number can become text");
    }

    private static Refusal outdated(String setting) {
        return conflict(setting + " has been changed by another instance; restart this one with the new value");
    }

    private static String lower(IdKind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private static Refusal conflict(String detail) {
        return new Refusal(Reason.SETTINGS_CONFLICT, "likes." + detail);
    }
}
