package dev.likes.service.admin;

import dev.likes.service.batching.Deadline;
import dev.likes.service.cache.Residents;
import dev.likes.service.flush.FlushCoordinator;
import dev.likes.service.ids.Names;
import dev.likes.service.model.BizType;
import dev.likes.service.model.OnMismatch;
import dev.likes.service.model.Partition;
import dev.likes.service.monitor.Operations;
import dev.likes.service.recovery.Recoveries;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Records;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Checks a type's counts against its records, and its cache against both, in every reaction. It is safe under live traffic. */
@Component
class Verifier {
    private static final int EXAMPLES = 20;

    private final StoreCheck storeCheck;
    private final CacheCheck cacheCheck;
    private final Residents residents;
    private final NameTable.Reader names;
    private final FlushCoordinator flushes;
    private final Recoveries recoveries;
    private final Operations operations;

    Verifier(
            StoreCheck storeCheck,
            CacheCheck cacheCheck,
            Residents residents,
            NameTable names,
            FlushCoordinator flushes,
            Recoveries recoveries,
            Operations operations) {
        this.storeCheck = storeCheck;
        this.cacheCheck = cacheCheck;
        this.residents = residents;
        this.names = names.reader();
        this.flushes = flushes;
        this.recoveries = recoveries;
        this.operations = operations;
    }

    /**
     * How many stored items were checked, what was found, and whether that has been mended.
     *
     * @param mismatches one item can have several: in the store and in the cache, and in each reaction
     */
    record Verdict(
            long items, long mismatches, long mismatchedItems, boolean repaired, List<Mismatch.Example> examples) {}

    private final class Findings {
        private final List<Mismatch.Example> examples = new ArrayList<>();
        private final Set<Partition> damaged = new HashSet<>();
        private final Set<Long> items = new HashSet<>();
        private long mismatches;

        void add(Partition partition, List<Mismatch> found) {
            BizType type = partition.type();
            for (Mismatch mismatch : found) {
                damaged.add(partition.whole());
                items.add(mismatch.item());
                mismatches++;
                if (examples.size() < EXAMPLES) {
                    String bizId = Names.ofItems(names, type, Stream.of(mismatch.item()))
                            .of(mismatch.item());
                    examples.add(new Mismatch.Example(mismatch.kind(), bizId, mismatch.detail(), type.reactionName()));
                }
            }
        }
    }

    Verdict verify(BizType type, OnMismatch onMismatch) {
        boolean repair = onMismatch == OnMismatch.REPAIR;
        try (var progress = operations.begin(repair ? "repair" : "verify", type, "cached items")) {
            flushes.flush(type.allPartitions(), Deadline.forOperation());
            var findings = new Findings();
            // The cache goes first, so that a repair reports just what verifying would have.
            type.eachReaction().forEach(reaction -> checkCache(reaction, findings, progress));
            progress.enter("stored items", null);
            // The first reaction has a count for every item.
            long items = type.eachReaction().stream()
                    .mapToLong(reaction -> checkStore(reaction, onMismatch, findings, progress))
                    .max()
                    .orElseThrow();
            if (repair) {
                // Also where only a stored count was wrong: Redis may have loaded it.
                findings.damaged.forEach(recoveries::resetCache);
            }
            return new Verdict(
                    items,
                    findings.mismatches,
                    findings.items.size(),
                    repair && findings.mismatches > 0,
                    findings.examples);
        }
    }

    private void checkCache(BizType reaction, Findings findings, Operations.Progress progress) {
        for (Partition partition : reaction.allPartitions()) {
            residents.scan(partition, items -> {
                findings.add(partition, cacheCheck.check(partition, items));
                progress.advance(items.size());
            });
        }
    }

    private long checkStore(BizType reaction, OnMismatch onMismatch, Findings findings, Operations.Progress progress) {
        long checked = 0;
        for (var items = storeCheck.itemsAfter(reaction, Records.BEFORE_ALL);
                !items.isEmpty();
                items = storeCheck.itemsAfter(reaction, items.get(items.size() - 1))) {
            reaction.byPartition(items, item -> item)
                    .forEach((partition, share) ->
                            findings.add(partition, storeCheck.check(partition, share, onMismatch)));
            checked += items.size();
            progress.advance(items.size());
        }
        return checked;
    }
}
