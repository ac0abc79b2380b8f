package dev.likes.demo;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.web.server.ResponseStatusException;

/** The articles and their comments. */
@Repository
class Articles {

    private static final String ARTICLES =
            "SELECT id, title, author, body, like_count, locked, updated_at FROM article";
    private static final String COMMENTS = "SELECT id, author, body, like_count, score FROM comment";

    private final JdbcClient jdbc;

    Articles(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Ids are text in JSON, as JavaScript's numbers cannot hold a snowflake id. */
    record Article(
            @JsonFormat(shape = JsonFormat.Shape.STRING) long id,
            String title,
            String author,
            String body,
            long likeCount,
            boolean locked,
            Instant updatedAt) {}

    record Comment(
            @JsonFormat(shape = JsonFormat.Shape.STRING) long id,
            String author,
            String body,
            long likeCount,
            long score) {}

    Paged<Article> page(int page) {
        return Paged.numbered(
                page,
                jdbc.sql(ARTICLES + " ORDER BY id LIMIT ? OFFSET ?")
                        .params(Paged.SIZE + 1, Paged.offsetOf(page))
                        .query(Articles::article)
                        .list());
    }

    Article named(long id) {
        return find(List.of(id)).stream()
                .findFirst()
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no article " + id));
    }

    /** Those that exist, in the order of the ids. */
    List<Article> find(List<Long> ids) {
        if (ids.isEmpty()) {
            return List.of();
        }
        return jdbc.sql(ARTICLES + " WHERE id IN (:ids)").param("ids", ids).query(Articles::article).list().stream()
                .sorted(Comparator.comparingInt(article -> ids.indexOf(article.id())))
                .toList();
    }

    /** Names its columns: writing back a whole row, as loaded, would undo the counts that arrived meanwhile. */
    void edit(long id, String title, String body) {
        jdbc.sql("UPDATE article SET title = ?, body = ? WHERE id = ?")
                .params(title, body, id)
                .update();
    }

    void setLocked(long id, boolean locked) {
        jdbc.sql("UPDATE article SET locked = ?, updated_at = updated_at WHERE id = ?")
                .params(locked, id)
                .update();
    }

    /** Sorting by score is what the column is for. */
    Paged<Comment> comments(long articleId, int page) {
        return Paged.numbered(
                page,
                jdbc.sql(COMMENTS + " WHERE article_id = ? ORDER BY score DESC, id LIMIT ? OFFSET ?")
                        .params(articleId, Paged.SIZE + 1, Paged.offsetOf(page))
                        .query(Comment.class)
                        .list());
    }

    /** Posts a draft once. Returns the page that the comment is on: it is the newest of those whose score is 0. */
    long addComment(long articleId, long user, String body, UUID draft) {
        jdbc.sql(
                        "INSERT INTO comment (article_id, author, body, owner_untold, draft) SELECT ?, ?, ?, ?, ? WHERE NOT EXISTS (SELECT 1 FROM comment WHERE draft = ?)")
                .params(articleId, "Demo user " + user, body, user, draft.toString(), draft.toString())
                .update();
        long comments = jdbc.sql("SELECT COUNT(*) FROM comment WHERE article_id = ? AND score >= 0")
                .param(articleId)
                .query(Long.class)
                .single();
        return (comments - 1) / Paged.SIZE;
    }

    private static Article article(ResultSet row, int number) throws SQLException {
        return new Article(
                row.getLong("id"),
                row.getString("title"),
                row.getString("author"),
                row.getString("body"),
                row.getLong("like_count"),
                row.getBoolean("locked"),
                row.getTimestamp("updated_at").toInstant());
    }
}
