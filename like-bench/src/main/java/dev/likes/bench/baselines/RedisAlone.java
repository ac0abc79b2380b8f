package dev.likes.bench.baselines;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Baseline 4: SADD, SCARD and ZADD, and a flush that pops the ZSet into the broker. It stores no record. */
@RestController
@RequestMapping("/4")
class RedisAlone implements Baseline {

    private static final String CHANGED = "baseline4-changed";
    private static final int PER_MESSAGE = 500;

    private final StringRedisTemplate redis;
    private final LikerSets likers;
    private final Announcer announcer;

    RedisAlone(StringRedisTemplate redis, Announcer announcer) {
        this.redis = redis;
        this.likers = new LikerSets(redis, "baseline4:");
        this.announcer = announcer;
    }

    @Override
    public Liked like(long bizId, long userId) {
        boolean changed = likers.add(bizId, userId);
        long count = likers.size(bizId);
        if (changed) {
            redis.opsForZSet().add(CHANGED, Long.toString(bizId), (double) count);
        }
        return new Liked(bizId, count, changed);
    }

    @Override
    public List<String> status(List<Long> bizIds, long userId) {
        return likers.likedOf(bizIds, userId);
    }

    @Override
    public void flush() {
        for (List<Announcer.Count> counts = pop(); !counts.isEmpty(); counts = pop()) {
            announcer.announce(counts);
        }
    }

    private List<Announcer.Count> pop() {
        return requireNonNull(redis.opsForZSet().popMin(CHANGED, PER_MESSAGE)).stream()
                .map(item -> new Announcer.Count(
                        requireNonNull(item.getValue()),
                        requireNonNull(item.getScore()).longValue()))
                .toList();
    }
}
