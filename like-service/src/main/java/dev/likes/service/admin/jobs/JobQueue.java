package dev.likes.service.admin.jobs;

import dev.likes.service.delivery.MessageBodies;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Pool;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.JobTable;
import dev.likes.service.store.Leases;
import dev.likes.service.store.PartitionLocks;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** The jobs in the store, in the order of their turns. Whoever works on one holds its lease, and any instance may take one that is free. */
@Component
class JobQueue {

    /** How often {@link #renew} has to be called. */
    static final Duration BEAT = Duration.ofSeconds(2);

    private static final Duration LEASE = Duration.ofSeconds(10);

    private final JobTable table;
    private final Leases leases;
    private final Catalog catalog;
    private final PartitionLocks locks;
    private final Pool store;
    private final Clock clock;
    private final Map<Long, Turn> held = new ConcurrentHashMap<>();

    JobQueue(JobTable table, Leases leases, Catalog catalog, PartitionLocks locks, Pools pools, Clock clock) {
        this.store = pools.store();
        this.table = table;
        this.leases = leases;
        this.catalog = catalog;
        this.locks = locks;
        this.clock = clock;
    }

    Turn add(Job job) {
        return hold(locks.changingCatalog(() -> {
            catalog.lock();
            long last = table.jobs().stream().mapToLong(JobTable.Row::id).max().orElse(0);
            var turn = new Turn(ItemCount.versionAfter(last, clock.instant()), job);
            table.add(new JobTable.Row(turn.id, MessageBodies.JSON.writeValueAsString(job)));
            turn.lease(LEASE);
            return turn;
        }));
    }

    /** Takes the jobs that nobody works on, in their order. */
    void takeAbandoned(Consumer<Turn> worker) {
        for (JobTable.Row row : table.jobs()) {
            var turn = new Turn(row.id(), jobIn(row));
            if (!held.containsKey(row.id()) && turn.lease(LEASE)) {
                if (table.jobs().contains(row)) {
                    worker.accept(hold(turn));
                } else {
                    turn.end();
                }
            }
        }
    }

    void renew() {
        held.values().forEach(Turn::renew);
    }

    private Turn hold(Turn turn) {
        held.put(turn.id, turn);
        return turn;
    }

    private static Job jobIn(JobTable.Row row) {
        return MessageBodies.JSON.readValue(row.work(), Job.class);
    }

    /** A job in this instance's hands. */
    final class Turn {

        private final long id;
        private final Job job;
        private final String owner = UUID.randomUUID().toString();
        private volatile Deadline heldUntil = Deadline.in(Duration.ZERO);

        private Turn(long id, Job job) {
            this.id = id;
            this.job = job;
        }

        Job job() {
            return job;
        }

        /** When the job was asked for, in epoch milliseconds. */
        long askedAt() {
            return id / 1000;
        }

        /** Whether no earlier job is in its way. */
        boolean isDue(Predicate<Job> likesItemOf) {
            return table.jobs().stream().noneMatch(row -> row.id() < id && job.mustWaitFor(jobIn(row), likesItemOf));
        }

        void requireHeld() {
            if (heldUntil.passed()) {
                throw new Refusal(
                        Reason.STORE_UNAVAILABLE,
                        "The store did not answer in time; the service finishes the work by itself");
            }
        }

        /** The job is done. */
        void end() {
            table.remove(id);
            synchronized (this) {
                held.remove(id, this);
            }
            leases.forget(name());
        }

        /** Leaves the job to whoever takes it next. It does not block; if the store does not answer, the lease runs out by itself. */
        void giveUp() {
            if (held.remove(id, this)) {
                var unused = store.run(Deadline.forRequest(), this::release);
            }
        }

        private synchronized boolean release() {
            return lease(Duration.ZERO);
        }

        private synchronized void renew() {
            if (held.containsKey(id) && !heldUntil.passed()) {
                lease(LEASE);
            }
        }

        private boolean lease(Duration time) {
            Deadline until = Deadline.in(time);
            boolean taken = leases.take(name(), owner, time);
            heldUntil = taken ? until : Deadline.in(Duration.ZERO);
            return taken;
        }

        private String name() {
            return "job " + id;
        }
    }
}
