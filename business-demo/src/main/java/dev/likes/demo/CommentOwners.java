package dev.likes.demo;

import dev.likes.api.ItemChange;
import dev.likes.api.LikeClient;
import dev.likes.api.LikeServiceException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Tells like-service who wrote each comment, so that its author cannot vote on it. A comment is posted even while like-service is
 * down: its row remembers that the owner is still to be told.
 */
@Component
class CommentOwners {

    private static final Logger log = LoggerFactory.getLogger(CommentOwners.class);

    private final JdbcClient jdbc;
    private final LikeClient likes;

    CommentOwners(JdbcClient jdbc, LikeClient likes) {
        this.jdbc = jdbc;
        this.likes = likes;
    }

    record Untold(long id, long ownerUntold) {}

    @Scheduled(initialDelayString = "5s", fixedDelayString = "5s")
    void tell() {
        List<Untold> untold = jdbc.sql("SELECT id, owner_untold FROM comment WHERE owner_untold IS NOT NULL LIMIT 500")
                .query(Untold.class)
                .list();
        if (untold.isEmpty()) {
            return;
        }
        try {
            likes.rules()
                    .set(
                            "comment",
                            untold.stream()
                                    .map(comment -> ItemChange.of(comment.id()).ownedBy(comment.ownerUntold()))
                                    .toList());
            jdbc.sql("UPDATE comment SET owner_untold = NULL, updated_at = updated_at WHERE id IN (:ids)")
                    .param("ids", untold.stream().map(Untold::id).toList())
                    .update();
        } catch (LikeServiceException.Unavailable outage) {
            log.warn("like-service will be told of {} comments' authors later: {}", untold.size(), outage.getMessage());
        }
    }
}
