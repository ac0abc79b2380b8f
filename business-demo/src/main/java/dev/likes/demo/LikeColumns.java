package dev.likes.demo;

import dev.likes.api.LikeCount;
import dev.likes.api.OnLikeCounts;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * The only writer of {@code like_count} and {@code like_version}. The version check makes repeated and late events
 * harmless, and assigning {@code updated_at} to itself keeps a like from looking like an edit.
 */
@Component
class LikeColumns {

    private final JdbcTemplate jdbc;

    LikeColumns(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    @OnLikeCounts("article")
    void articles(List<LikeCount> counts) {
        update("article", counts);
    }

    @OnLikeCounts("comment")
    void comments(List<LikeCount> counts) {
        update("comment", counts);
    }

    private void update(String table, List<LikeCount> counts) {
        jdbc.batchUpdate(
                "UPDATE " + table
                        + " SET like_count = ?, like_version = ?, updated_at = updated_at WHERE id = ? AND like_version < ?",
                counts.stream()
                        .map(count ->
                                new Object[] {count.likedTimes(), count.version(), count.bizId(), count.version()})
                        .toList());
    }
}
