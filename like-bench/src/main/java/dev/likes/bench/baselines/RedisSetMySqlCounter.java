package dev.likes.bench.baselines;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Baseline 2: a Redis Set for the records, and a MySQL row for the count. */
@RestController
@RequestMapping("/2")
class RedisSetMySqlCounter implements Baseline {

    private final LikerSets likers;
    private final JdbcClient sql;

    RedisSetMySqlCounter(StringRedisTemplate redis, JdbcClient sql) {
        this.likers = new LikerSets(redis, "baseline2:");
        this.sql = sql;
    }

    @Override
    public Liked like(long bizId, long userId) {
        boolean changed = likers.add(bizId, userId);
        if (changed) {
            sql.sql("INSERT INTO liked_counter VALUES (?, 1) ON DUPLICATE KEY UPDATE liked_times = liked_times + 1")
                    .param(bizId)
                    .update();
        }
        return new Liked(bizId, likers.size(bizId), changed);
    }

    @Override
    public List<String> status(List<Long> bizIds, long userId) {
        return likers.likedOf(bizIds, userId);
    }

    @Override
    public Map<Long, Long> stored(List<Long> bizIds) {
        return sql
                .sql("SELECT biz_id, liked_times FROM liked_counter WHERE biz_id IN (:items)")
                .param("items", bizIds)
                .query((row, index) -> Map.entry(row.getLong(1), row.getLong(2)))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
