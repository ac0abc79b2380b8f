package dev.likes.service.runtime.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.likes.service.engine.Upkeep;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.PartitionLocks;
import dev.likes.service.store.PartitionState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Changes a type's number of partitions. Once retiring, an old partition never opens again, so instances with the old
 * number stop writing. The new partitions exist only after all the old are drained. Any instance can finish the change.
 */
@Component
class Repartitions {
    private static final Logger log = LoggerFactory.getLogger(Repartitions.class);

    private final BizTypes types;
    private final Catalog catalog;
    private final PartitionLocks locks;
    private final Upkeep engine;
    private Map<Integer, List<PartitionState>> lastSeen = Map.of();

    Repartitions(BizTypes types, Catalog catalog, PartitionLocks locks, Upkeep engine) {
        this.types = types;
        this.catalog = catalog;
        this.locks = locks;
        this.engine = engine;
    }

    /** Brings the store to this instance's number of partitions, for every type. */
    void impose() {
        for (boolean changed = true; changed; ) {
            changed = false;
            Map<Integer, List<PartitionState>> stored = catalog.partitions();
            for (BizType type : types.configured()) {
                List<PartitionState> old = requireNonNull(stored.get(type.id()));
                if (old.size() != type.partitions() || isChanging(old)) {
                    log.info("Changing {} from {} to {} partitions", type.name(), old.size(), type.partitions());
                    locks.changingCatalog(() -> catalog.retire(type.id()));
                    finish(type, old.size());
                    changed = true;
                }
            }
        }
    }

    /**
     * Finishes a change that has stood still since the last call, as the instance that began it may have died.
     *
     * @return a type that the store cuts otherwise than this instance does, if there is one
     */
    Optional<BizType> watch() {
        Map<Integer, List<PartitionState>> stored = catalog.partitions();
        for (BizType type : types.configured()) {
            List<PartitionState> old = requireNonNull(stored.get(type.id()));
            if (isChanging(old) && phases(old).equals(phases(lastSeen.getOrDefault(type.id(), List.of())))) {
                log.warn(
                        "A change of the partitions of {} was left unfinished; finishing it with {}",
                        type.name(),
                        type.partitions());
                finish(type, old.size());
            }
        }
        lastSeen = stored;
        return types.configured().stream()
                .filter(type -> requireNonNull(stored.get(type.id())).size() != type.partitions())
                .findFirst();
    }

    private void finish(BizType type, int oldCount) {
        List<Partition> retiring = type.withPartitions(oldCount).allPartitions();
        try {
            engine.recover(retiring);
        } catch (Refusal refusal) {
            if (refusal.reason() == Reason.PARTITIONS_DIFFER) {
                return; // another instance finished the change first
            }
            throw refusal;
        }
        locks.changingCatalog(() -> catalog.repartition(type.id(), type.partitions()));
        engine.clearAway(retiring);
    }

    private static boolean isChanging(List<PartitionState> partitions) {
        return !partitions.stream().allMatch(PartitionState::isActive);
    }

    private static List<PartitionState.Phase> phases(List<PartitionState> partitions) {
        return partitions.stream().map(PartitionState::phase).toList();
    }
}
