package dev.likes.bench.baselines;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Baseline 1: check, insert, count, publish. */
@RestController
@RequestMapping("/1")
class MySqlOnEveryClick implements Baseline {

    private final JdbcClient sql;
    private final Announcer announcer;

    MySqlOnEveryClick(JdbcClient sql, Announcer announcer) {
        this.sql = sql;
        this.announcer = announcer;
    }

    @Override
    public Liked like(long bizId, long userId) {
        boolean changed = status(List.of(bizId), userId).isEmpty()
                && sql.sql("INSERT IGNORE INTO liked_record (biz_id, user_id) VALUES (?, ?)")
                                .params(bizId, userId)
                                .update()
                        == 1;
        long count = sql.sql("SELECT COUNT(*) FROM liked_record WHERE biz_id = ?")
                .param(bizId)
                .query(Long.class)
                .single();
        if (changed) {
            announcer.announce(List.of(new Announcer.Count(Long.toString(bizId), count)));
        }
        return new Liked(bizId, count, changed);
    }

    @Override
    public List<String> status(List<Long> bizIds, long userId) {
        return sql.sql("SELECT biz_id FROM liked_record WHERE biz_id IN (:items) AND user_id = :user")
                .params(Map.of("items", bizIds, "user", userId))
                .query((row, index) -> row.getString(1))
                .list();
    }

    @Override
    public Map<Long, Long> stored(List<Long> bizIds) {
        return sql
                .sql("SELECT biz_id, COUNT(*) FROM liked_record WHERE biz_id IN (:items) GROUP BY biz_id")
                .param("items", bizIds)
                .query((row, index) -> Map.entry(row.getLong(1), row.getLong(2)))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
