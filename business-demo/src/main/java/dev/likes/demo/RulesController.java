package dev.likes.demo;

import dev.likes.api.Item;
import dev.likes.api.ItemChange;
import dev.likes.api.LikeClient;
import dev.likes.api.ReceivedLikes;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The site's rules, which like-service enforces on the buttons' own calls. In the demo, every user is a moderator. */
@RestController
@RequestMapping("/api")
class RulesController {

    private final Articles articles;
    private final LikeClient likes;

    RulesController(Articles articles, LikeClient likes) {
        this.articles = articles;
        this.likes = likes;
    }

    record Lock(boolean locked) {}

    /** like-service comes first, so the page never shows a lock that does not hold. */
    @PostMapping(path = "/articles/{id}/lock", headers = ArticleController.USER)
    Lock lock(@PathVariable long id, @RequestBody Lock lock) {
        articles.named(id);
        likes.rules().set("article", ItemChange.of(id).in(lock.locked() ? Item.State.LOCKED : Item.State.OPEN));
        articles.setLocked(id, lock.locked());
        return lock;
    }

    /** The votes on the user's comments. */
    @GetMapping("/received")
    ReceivedLikes received(@RequestHeader(ArticleController.USER) long user) {
        return likes.rules().received(Long.toString(user)).getOrDefault("comment", new ReceivedLikes(0, Map.of()));
    }
}
