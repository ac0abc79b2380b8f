package dev.likes.service.engine.cached.copies;

import static java.util.Objects.requireNonNull;

import dev.likes.service.engine.cached.flush.Recoveries;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Status;
import dev.likes.service.redis.JournalTails;
import dev.likes.service.redis.Lookup;
import dev.likes.service.redis.Lookups;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Lanes;
import dev.likes.service.runtime.threads.LossyTable;
import dev.likes.service.runtime.threads.Pools;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The one reader of each partition's journal, and the ways to ask it. Each calls Redis first, so no answer is stale. */
@Component
public class JournalReaders {

    private static final int QUESTIONS_PER_BARRIER = 100;

    /** For the backlogs of all partitions together. */
    private static final int HEAP_SHARE = 8;

    private final Map<Partition, JournalReader> readers = new ConcurrentHashMap<>();
    private final Function<Partition, JournalReader> newReader;
    private final Lanes<Partition, Consumer<JournalReader>, Boolean> barriers;
    private final Lookups lookups;
    private final Recoveries recoveries;
    private final Counter answers;

    JournalReaders(
            JournalTails tails,
            Lookups lookups,
            Copies copies,
            Recoveries recoveries,
            Pools pools,
            MeterRegistry meters) {
        var questions = new LossyTable();
        var room = new AtomicLong(Runtime.getRuntime().maxMemory() / HEAP_SHARE);
        Counter restarts = meters.counter("likes.local.restarts");
        this.newReader = partition -> new JournalReader(
                partition, tails, new PartitionCopies(partition, copies, new CopyQueue(questions), restarts), room);
        this.barriers = new Lanes<>(pools.redis(), QUESTIONS_PER_BARRIER, asked -> 1, (partition, asked) -> {
            JournalReader reader = of(partition);
            reader.catchUp();
            asked.forEach(question -> question.accept(reader));
            return Collections.nCopies(asked.size(), true);
        });
        this.lookups = lookups;
        this.recoveries = recoveries;
        this.answers = meters.counter("likes.local.answers");
        pools.chores().every(Duration.ofSeconds(30), () -> readers.values().forEach(JournalReader::dropIdleBacklog));
    }

    /** Puts a question to the reader, once that has every change which was acknowledged before this call. */
    public <T> CompletableFuture<T> ask(Partition partition, Deadline deadline, Function<JournalReader, T> question) {
        var answer = new AtomicReference<T>();
        return recoveries
                .whenOpen(
                        partition,
                        deadline,
                        () -> barriers.submit(partition, reader -> answer.set(question.apply(reader)), deadline))
                .thenApply(done -> requireNonNull(answer.get()));
    }

    /** Each key's status from the copies, or else from Redis. Where it is null, {@code misses} gets what Redis did know. */
    public List<@Nullable Status> lookUp(Partition partition, List<LikeKey> keys, Map<LikeKey, Lookup> misses) {
        JournalReader reader = of(partition);
        boolean copied = reader.copies().isOfUse(keys);
        if (copied) {
            reader.catchUp();
        }
        List<@Nullable Status> statuses = new ArrayList<>(keys.size());
        List<LikeKey> rest = new ArrayList<>(0);
        for (LikeKey key : keys) {
            Status status = copied ? reader.copies().lookUp(key) : null;
            statuses.add(status);
            if (status == null) {
                rest.add(key);
            }
        }
        answers.increment(keys.size() - rest.size());
        Iterator<Lookup> inRedis = lookups.read(partition, rest).iterator();
        for (int i = 0; inRedis.hasNext(); i++) {
            if (statuses.get(i) == null) {
                Lookup lookup = inRedis.next();
                reader.copies().missed(keys.get(i), lookup);
                if (lookup.isKnown()) {
                    statuses.set(i, lookup.status());
                } else {
                    misses.put(keys.get(i), lookup);
                }
            }
        }
        return statuses;
    }

    private JournalReader of(Partition partition) {
        return readers.computeIfAbsent(partition, newReader);
    }
}
