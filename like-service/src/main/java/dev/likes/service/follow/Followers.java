package dev.likes.service.follow;

import dev.likes.service.cache.Tails;
import dev.likes.service.model.Partition;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The one follower of each partition. */
@Component
class Followers {

    private final Function<Partition, Follower> newFollower;
    private final Map<Partition, Follower> all = new ConcurrentHashMap<>();

    Followers(Tails tails, Copies copies, MeterRegistry meters) {
        var demand = new Demand();
        Counter restarts = meters.counter("likes.local.restarts");
        this.newFollower = partition -> new Follower(partition, tails, copies, new Wishes(demand), restarts);
    }

    Follower of(Partition partition) {
        return all.computeIfAbsent(partition, newFollower);
    }
}
