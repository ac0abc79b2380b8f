package dev.likes.service.follow;

import dev.likes.service.cache.ItemLookup;
import dev.likes.service.cache.Lookups;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Answers like keys from this instance's copies, behind one barrier for all of them, and asks Redis for the rest. */
@Component
public class LocalReads {
    private final Lookups lookups;
    private final Copies copies;
    private final Followers followers;
    private final Counter answers;

    LocalReads(Lookups lookups, Followers followers, Copies copies, MeterRegistry meters) {
        this.lookups = lookups;
        this.copies = copies;
        this.followers = followers;
        this.answers = meters.counter("likes.local.answers");
    }

    /** As {@link Lookups#readAll}. Either way Redis is called, so an answer is never stale. */
    public List<ItemLookup> read(Partition partition, List<LikeKey> keys) {
        if (!copies.isOn()) {
            return lookups.readAll(partition, keys);
        }
        Follower follower = followers.of(partition);
        if (!follower.isOfUse(keys)) {
            return askRedis(partition, follower, keys);
        }
        follower.catchUp();
        List<@Nullable ItemLookup> copied = new ArrayList<>(keys.size());
        List<LikeKey> missed = new ArrayList<>(0);
        for (LikeKey key : keys) {
            ItemLookup answer = follower.lookUp(key);
            copied.add(answer);
            if (answer == null) {
                missed.add(key);
            }
        }
        answers.increment(keys.size() - missed.size());
        Iterator<ItemLookup> asked = askRedis(partition, follower, missed).iterator();
        List<ItemLookup> all = new ArrayList<>(keys.size());
        copied.forEach(answer -> all.add(answer != null ? answer : asked.next()));
        return all;
    }

    private List<ItemLookup> askRedis(Partition partition, Follower follower, List<LikeKey> keys) {
        if (keys.isEmpty()) {
            return List.of();
        }
        List<ItemLookup> found = lookups.readAll(partition, keys);
        for (int i = 0; i < keys.size(); i++) {
            follower.missed(keys.get(i), found.get(i));
        }
        return found;
    }
}
