package dev.likes.demo;

import dev.likes.api.LikeCount;
import dev.likes.api.OnLikeCounts;
import dev.likes.api.TextLikeCount;
import java.util.List;
import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * The only writer of {@code like_count}, {@code score} and {@code like_version}. The version check makes repeated and late events
 * harmless, and assigning {@code updated_at} to itself keeps a like from looking like an edit.
 */
@Component
@Profile("!embedded")
class LikeColumns {

    private final JdbcTemplate jdbc;

    LikeColumns(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** The count is that of the first reaction, the heart. This site keeps no column for the other emoji. */
    @OnLikeCounts("article")
    void articles(List<LikeCount> counts) {
        jdbc.batchUpdate(
                "UPDATE article SET like_count = ?, like_version = ?, updated_at = updated_at WHERE id = ? AND like_version < ?",
                counts.stream()
                        .map(count ->
                                new Object[] {count.likedTimes(), count.version(), count.bizId(), count.version()})
                        .toList());
    }

    /** Up and down come under one version, so the score is always one that the comment has really had. */
    @OnLikeCounts("comment")
    void comments(List<TextLikeCount> counts) {
        jdbc.batchUpdate(
                "UPDATE comment SET like_count = ?, score = ?, like_version = ?, updated_at = updated_at WHERE id = ? AND like_version < ?",
                counts.stream()
                        .map(count -> new Object[] {
                            count.likedTimes(), scoreOf(count), count.version(), idOf(count), count.version()
                        })
                        .toList());
    }

    private static long scoreOf(TextLikeCount count) {
        return count.likedTimes() - count.counts().getOrDefault("down", 0L);
    }

    /** MySQL would round an id that is compared with a string. An id that is no number gets 0, which no comment has. */
    private static long idOf(TextLikeCount count) {
        try {
            return Long.parseLong(count.bizId());
        } catch (NumberFormatException notOurs) {
            return 0;
        }
    }
}
