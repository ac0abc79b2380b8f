package dev.likes.service.admin.verify;

import dev.likes.service.admin.status.Operations;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.OnMismatch;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reaction;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Checks a type's counts against its records, and its cache against both, in every reaction. It is safe under live traffic. */
@Component
public class Verifier {
    private static final int EXAMPLES = 20;

    private final StoreCheck storeCheck;
    private final Optional<CacheCheck> cacheCheck;
    private final NameTable names;
    private final Engine engine;

    private final Operations operations;

    Verifier(
            StoreCheck storeCheck,
            Optional<CacheCheck> cacheCheck,
            NameTable names,
            Engine engine,
            Operations operations) {
        this.storeCheck = storeCheck;
        this.cacheCheck = cacheCheck;

        this.names = names;
        this.engine = engine;

        this.operations = operations;
    }

    /**
     * How many stored items were checked, what was found, and whether that has been mended.
     *
     * @param mismatches one item can have several: in the store and in the cache, and in each reaction
     */
    public record Verdict(
            long items, long mismatches, long mismatchedItems, boolean repaired, List<Mismatch.Example> examples) {}

    private final class Findings {
        private final List<Mismatch.Example> examples = new ArrayList<>();
        private final Set<Partition> damaged = new HashSet<>();
        private final Set<Long> items = new HashSet<>();
        private long mismatches;

        void add(Partition partition, Reaction reaction, List<Mismatch> found) {
            BizType type = partition.type();
            for (Mismatch mismatch : found) {
                damaged.add(partition);
                items.add(mismatch.item());
                mismatches++;
                if (examples.size() < EXAMPLES) {
                    String bizId = Names.ofItems(names, type, Stream.of(mismatch.item()))
                            .of(mismatch.item());
                    examples.add(new Mismatch.Example(mismatch.kind(), bizId, mismatch.detail(), reaction.name()));
                }
            }
        }
    }

    public CompletableFuture<Verdict> verify(BizType type, OnMismatch onMismatch) {
        boolean repair = onMismatch == OnMismatch.REPAIR;
        return operations.start(repair ? "repair" : "verify", type, "cached items", progress -> {
            engine.flush(type.allPartitions());
            var findings = new Findings();
            // The cache goes first, so that a repair reports just what verifying would have.
            cacheCheck.ifPresent(cache ->
                    type.allPartitions().forEach(partition -> checkCache(cache, partition, findings, progress)));
            progress.enter("stored items", null);
            // The first reaction has a count for every item.
            long items = type.eachReaction().stream()
                    .mapToLong(reaction -> checkStore(reaction, onMismatch, findings, progress))
                    .max()
                    .orElseThrow();
            if (repair) {
                // Also where only a stored count was wrong: Redis may have loaded it.
                cacheCheck.ifPresent(cache -> findings.damaged.forEach(cache::reset));
            }
            return new Verdict(
                    items,
                    findings.mismatches,
                    findings.items.size(),
                    repair && findings.mismatches > 0,
                    findings.examples);
        });
    }

    private static void checkCache(
            CacheCheck cache, Partition partition, Findings findings, Operations.Progress progress) {
        cache.scan(partition, items -> {
            partition
                    .type()
                    .eachReaction()
                    .forEach(reaction -> findings.add(partition, reaction, cache.check(partition, reaction, items)));
            progress.advance(items.size());
        });
    }

    private long checkStore(Reaction reaction, OnMismatch onMismatch, Findings findings, Operations.Progress progress) {
        long checked = 0;
        for (List<Long> items : Chunks.walk(after -> storeCheck.itemsAfter(reaction, after))) {
            reaction.type()
                    .byPartition(items, item -> item)
                    .forEach((partition, share) -> findings.add(
                            partition, reaction, storeCheck.check(partition, reaction, share, onMismatch)));
            checked += items.size();
            progress.advance(items.size());
        }
        return checked;
    }
}
