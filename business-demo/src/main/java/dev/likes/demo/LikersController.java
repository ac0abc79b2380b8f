package dev.likes.demo;

import dev.likes.api.LikeClient;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/**
 * Says who likes a page's articles. The browser cannot ask like-service for that: only this site may read likers, and
 * only it knows their names. It is a route of its own, so that the feed never waits for like-service.
 */
@RestController
class LikersController {

    private final LikeClient likes;

    LikersController(LikeClient likes) {
        this.likes = likes;
    }

    /** The newest liker's name, and how many others there are. */
    record Likers(String newest, long others) {}

    /** By the article's id. Articles that nobody likes are left out. */
    @GetMapping("/api/likers")
    Map<Long, Likers> likers(@RequestParam List<Long> articles) {
        if (articles.size() > Paged.SIZE || articles.contains(null)) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "articles takes up to " + Paged.SIZE + " ids");
        }
        // The column would do, but it is a flush behind the heart that stands beside these words.
        Map<Long, Long> counts = likes.counts("article", articles);
        Map<Long, Likers> likers = new LinkedHashMap<>();
        likes.newestLikers("article", articles, 1).forEach((id, users) -> {
            if (!users.isEmpty()) {
                likers.put(id, new Likers("Demo user " + users.get(0), Math.max(0, counts.getOrDefault(id, 0L) - 1)));
            }
        });
        return likers;
    }
}
