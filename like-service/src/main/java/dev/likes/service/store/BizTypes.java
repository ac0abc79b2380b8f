package dev.likes.service.store;

import static java.util.Objects.requireNonNull;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.Rules;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * The types that this instance is configured with, under the store's ids. Creating it registers them there. A type's
 * reactions follow the store, so that no instance leaves a user holding a reaction that it does not know.
 */
@Component
public class BizTypes {
    private static final Logger log = LoggerFactory.getLogger(BizTypes.class);

    private final Catalog catalog;
    private final Pool store;
    private final List<BizType> asInSettings = new ArrayList<>();
    private final Map<String, BizType> byLowerName = new ConcurrentSkipListMap<>();
    private final Map<List<Object>, Integer> reactionIds = new ConcurrentHashMap<>();

    BizTypes(Catalog catalog, PartitionLocks locks, LikeSettings settings, Pools pools) {
        this.store = pools.store();
        this.catalog = catalog;
        settings.types().forEach((name, type) -> {
            var entry = new Catalog.Entry(
                    Catalog.Entry.NO_ID,
                    name,
                    type.events(),
                    type.routingKeyFor(name),
                    type.ids(),
                    type.reactions(),
                    type.exclusive() && !type.reactions().isEmpty());
            int id = locks.changingCatalog(() -> catalog.register(entry, type.partitions()));
            asInSettings.add(new BizType(
                    id,
                    name,
                    type.partitions(),
                    type.durability(),
                    type.events(),
                    entry.routingKey(),
                    type.rules(),
                    type.ids(),
                    reactionsOf(id, entry)));
        });
        asInSettings.forEach(type -> byLowerName.put(lower(type.name()), type));
        if (byLowerName.isEmpty()) {
            log.warn("Nothing can be liked yet: declare a type, as in likes.types.article.access=public");
        }
    }

    public BizType named(String name) {
        BizType type = byLowerName.get(lower(name));
        if (type == null) {
            throw new Refusal(
                    Reason.UNKNOWN_BIZ_TYPE, "bizType " + Refusal.quote(name) + " is not declared under likes.types");
        }
        return type;
    }

    public Collection<BizType> configured() {
        return byLowerName.values();
    }

    public List<Partition> configuredPartitions() {
        return partitionsOf(configured());
    }

    public static List<Partition> partitionsOf(Collection<BizType> types) {
        return types.stream().flatMap(type -> type.allPartitions().stream()).toList();
    }

    /** With the reactions that this instance's settings give them, whatever the store has. */
    public List<BizType> asInSettings() {
        return asInSettings;
    }

    /** Every type that the store has, cut as the store has it, so that one removed from the configuration still drains. */
    public List<BizType> stored() {
        List<Catalog.Entry> entries = catalog.types();
        Map<Integer, List<PartitionState>> states = catalog.partitions();
        return entries.stream()
                .map(entry -> {
                    int partitions = requireNonNull(states.get(entry.id())).size();
                    Reactions reactions = reactionsOf(entry.id(), entry);
                    BizType configured = byLowerName.get(lower(entry.name()));
                    return configured != null
                            ? configured.withPartitions(partitions).withReactions(reactions)
                            : new BizType(
                                    entry.id(),
                                    entry.name(),
                                    partitions,
                                    BizType.Durability.AUTO,
                                    entry.events(),
                                    entry.routingKey(),
                                    Rules.SERVICES_ONLY,
                                    entry.ids(),
                                    reactions);
                })
                .toList();
    }

    /** The same, but it blocks for a request's time at most. */
    public List<BizType> storedSoon() {
        return Futures.await(store.run(Deadline.forRequest(), this::stored));
    }

    public List<Partition> storedPartitions() {
        return partitionsOf(storedSoon());
    }

    /** Takes over each type's reactions from the store, and returns them by the type's id. */
    public synchronized Map<Integer, Reactions> refresh() {
        Map<Integer, Reactions> stored = new HashMap<>();
        for (Catalog.Entry entry : catalog.types()) {
            Reactions reactions = reactionsOf(entry.id(), entry);
            stored.put(entry.id(), reactions);
            byLowerName.computeIfPresent(
                    lower(entry.name()),
                    (name, type) -> type.reactions().equals(reactions) ? type : type.withReactions(reactions));
        }
        return stored;
    }

    /** Whether the type has the reactions that the store has now. It changes nothing, so it fits within a transaction. */
    public boolean isCurrent(BizType type) {
        return catalog.types().stream()
                .anyMatch(entry -> entry.id() == type.id()
                        && entry.reactions().equals(type.reactions().names())
                        && entry.exclusive() == type.reactions().exclusive());
    }

    /** Throws {@link TypeChanged} unless the type has the reactions that the store has now. */
    public void requireCurrent(BizType type) {
        if (!type.reactions().equals(refresh().get(type.id()))) {
            throw new TypeChanged(type);
        }
    }

    private Reactions reactionsOf(int typeId, Catalog.Entry entry) {
        List<Reactions.Named> all = new ArrayList<>();
        for (String name : entry.reactions()) {
            int id = all.isEmpty()
                    ? Reactions.FIRST
                    : reactionIds.computeIfAbsent(
                            List.of(typeId, lower(name)), key -> catalog.reactionId(typeId, name));
            all.add(new Reactions.Named(name, id));
        }
        return new Reactions(List.copyOf(all), entry.exclusive());
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
