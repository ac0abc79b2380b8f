package dev.likes.service.runtime.threads;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** The threads that wait for servers on behalf of requests and flushes. Nothing on them waits for another of them. */
@Component
public class Pools implements AutoCloseable {

    /** Within a request's time, so that a connection which has gone silent fails one batch, and not the next too. */
    private static final Duration FOR_A_REQUEST = Duration.ofSeconds(2);

    /** Then the flush moves to another connection, about when the store gives up the silent one's lock. */
    private static final Duration FOR_A_FLUSH = Duration.ofSeconds(10);

    /** A few are in use, until a cluster's server hangs: then each of its busy partitions takes two. */
    private final Pool redis = new Pool("redis", 32, null, Pools::redisIsLate);

    private final Pool store = new Pool("store", 8, FOR_A_REQUEST, Pools::storeIsLate);
    private final Pool flushes = new Pool("flush", 12, FOR_A_FLUSH, Pools::storeIsLate);
    private final Pool sweeps = new Pool("sweep", 2, null, Pools::redisIsLate);

    private final Ticker chores = new Ticker("chores");

    /** For short calls of Redis. */
    public Pool redis() {
        return redis;
    }

    /** For short reads of the store. */
    public Pool store() {
        return store;
    }

    /** For flushes and recoveries, which call Redis within the store's transactions. */
    public Pool flushes() {
        return flushes;
    }

    /** For long runs of calls of Redis that nobody waits for. */
    public Pool sweeps() {
        return sweeps;
    }

    /** For the chores that run until the service has stopped. */
    public Ticker chores() {
        return chores;
    }

    @Override
    public void close() {
        chores.close();
    }

    private static Refusal redisIsLate() {
        return new Refusal(Reason.REDIS_UNAVAILABLE, "Redis did not answer in time");
    }

    public static Refusal storeIsLate() {
        return new Refusal(Reason.STORE_UNAVAILABLE, "The store did not answer in time");
    }
}
