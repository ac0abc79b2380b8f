package dev.likes.demo;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.likes.api.LikeClient;
import dev.likes.api.LikePage;
import dev.likes.api.LikeServiceException;
import dev.likes.api.PageQuery;
import dev.likes.api.RankedItem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** The site's own API. {@code X-Demo-User} stands in for a real site's session. */
@RestController
@RequestMapping("/api")
class ArticleController {

    static final String USER = "X-Demo-User";
    private static final int MAX_TITLE = 200;
    private static final int MAX_BODY = 2000;
    private static final int MAX_RANKED = 100;

    /** It must be among like-service's {@code likes.types.article.ranking-windows}. */
    private static final Duration WEEK = Duration.ofDays(7);

    private static final Logger log = LoggerFactory.getLogger(ArticleController.class);

    private final Articles articles;
    private final CommentOwners owners;
    private final LikeClient likes;

    ArticleController(Articles articles, CommentOwners owners, LikeClient likes) {
        this.owners = owners;
        this.articles = articles;
        this.likes = likes;
    }

    /** A row, and whether the user likes it: null if there is no user, or like-service is down. */
    record WithLiked<T>(@JsonUnwrapped T row, @Nullable Boolean liked) {}

    record Trending(@JsonUnwrapped Articles.Article row, long likesThisWeek) {}

    /** A comment's {@code key} is the same each time that it is sent. */
    record Draft(
            @Nullable String title,
            @Nullable String body,
            @Nullable UUID key) {}

    /** The page of comments that a new one is on. */
    record Posted(long page) {}

    @GetMapping("/articles")
    ResponseEntity<List<WithLiked<Articles.Article>>> feed(
            @RequestHeader(name = USER, required = false) @Nullable Long user,
            @RequestParam(defaultValue = "0") int page) {
        return articles.page(page)
                .map(rows -> withLiked("article", user, rows, Articles.Article::id))
                .reply();
    }

    @GetMapping("/popular")
    ResponseEntity<List<Articles.Article>> popular(@RequestParam(defaultValue = "0") int page) {
        return articlesOf(likes.ranking("article", MAX_RANKED), page).reply();
    }

    @GetMapping("/trending")
    ResponseEntity<List<Trending>> trending(@RequestParam(defaultValue = "0") int page) {
        List<RankedItem> ranked = likes.trending("article", WEEK, MAX_RANKED);
        Map<Long, Long> counts = ranked.stream().collect(toMap(RankedItem::bizId, RankedItem::count));
        return articlesOf(ranked, page)
                .map(rows -> rows.stream()
                        .map(row -> new Trending(row, counts.getOrDefault(row.id(), 0L)))
                        .toList())
                .reply();
    }

    @GetMapping("/my-likes")
    ResponseEntity<List<Articles.Article>> myLikes(
            @RequestHeader(USER) long user, @RequestParam(required = false) @Nullable String cursor) {
        LikePage liked = likes.likesOf("article", user, new PageQuery(Paged.SIZE, cursor));
        List<Long> ids = liked.items().stream().map(LikePage.Like::bizId).toList();
        return new Paged<>(articles.find(ids), liked.next() == null ? null : "cursor=" + liked.next()).reply();
    }

    @GetMapping("/articles/{id}")
    Articles.Article article(@PathVariable long id) {
        return articles.named(id);
    }

    @PutMapping("/articles/{id}")
    Articles.Article edit(@PathVariable long id, @RequestBody Draft draft) {
        articles.edit(id, text("title", draft.title(), MAX_TITLE), text("body", draft.body(), MAX_BODY));
        return article(id);
    }

    @GetMapping("/articles/{id}/comments")
    ResponseEntity<List<WithLiked<Articles.Comment>>> comments(
            @RequestHeader(name = USER, required = false) @Nullable Long user,
            @PathVariable long id,
            @RequestParam(defaultValue = "0") int page) {
        return articles.comments(id, page)
                .map(rows -> withLiked("comment", user, rows, Articles.Comment::id))
                .reply();
    }

    @PostMapping("/articles/{id}/comments")
    @ResponseStatus(HttpStatus.CREATED)
    Posted comment(@RequestHeader(USER) long user, @PathVariable long id, @RequestBody Draft draft) {
        long page = articles.addComment(
                article(id).id(),
                user,
                text("body", draft.body(), MAX_BODY),
                requireNonNullElseGet(draft.key(), UUID::randomUUID));
        owners.tell();
        return new Posted(page);
    }

    private Paged<Articles.Article> articlesOf(List<RankedItem> ranked, int page) {
        List<Long> ids = ranked.stream()
                .skip(Paged.offsetOf(page))
                .map(RankedItem::bizId)
                .toList();
        return Paged.numbered(page, ids).map(articles::find);
    }

    /** One call for the whole page. The page is still worth showing without it. */
    private <T> List<WithLiked<T>> withLiked(String type, @Nullable Long user, List<T> rows, Function<T, Long> id) {
        if (user != null) {
            try {
                Set<Long> liked = likes.liked(type, user, rows.stream().map(id).toList());
                return rows.stream()
                        .map(row -> new WithLiked<>(row, liked.contains(id.apply(row))))
                        .toList();
            } catch (LikeServiceException.Unavailable outage) {
                log.warn("Showing a page without the user's likes: {}", outage.getMessage());
            }
        }
        return rows.stream().map(row -> new WithLiked<>(row, null)).toList();
    }

    private static String text(String field, @Nullable String value, int maxLength) {
        if (value == null || value.isBlank() || value.length() > maxLength) {
            throw new ResponseStatusException(
                    HttpStatus.BAD_REQUEST, field + " must have 1 to " + maxLength + " characters");
        }
        return value;
    }
}
