package dev.likes.demo;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.likes.api.LikeClient;
import dev.likes.api.LikePage;
import dev.likes.api.LikeServiceException;
import dev.likes.api.PageQuery;
import dev.likes.api.RankedItem;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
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
    private static final Logger log = LoggerFactory.getLogger(ArticleController.class);

    private final Articles articles;
    private final LikeClient likes;

    ArticleController(Articles articles, LikeClient likes) {
        this.articles = articles;
        this.likes = likes;
    }

    /** A row, and whether the user likes it: null if there is no user, or like-service is down. */
    record WithLiked<T>(@JsonUnwrapped T row, @Nullable Boolean liked) {}

    record Draft(@Nullable String title, @Nullable String body) {}

    @GetMapping("/articles")
    List<WithLiked<Articles.Article>> feed(
            @RequestHeader(name = USER, required = false) @Nullable Long user,
            @RequestParam(defaultValue = "0") int page) {
        return withLiked("article", user, articles.page(Math.max(0, page)), Articles.Article::id);
    }

    @GetMapping("/popular")
    List<Articles.Article> popular() {
        return articles.find(likes.ranking("article", Articles.PAGE_SIZE).stream()
                .map(RankedItem::bizId)
                .toList());
    }

    @GetMapping("/my-likes")
    List<Articles.Article> myLikes(@RequestHeader(USER) long user) {
        return articles.find(
                likes
                        .likesOf(
                                "article",
                                user,
                                PageQuery.first(Articles.PAGE_SIZE).upToDate())
                        .items()
                        .stream()
                        .map(LikePage.Like::bizId)
                        .toList());
    }

    @GetMapping("/articles/{id}")
    Articles.Article article(@PathVariable long id) {
        return articles.find(List.of(id)).stream()
                .findFirst()
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no article " + id));
    }

    @PutMapping("/articles/{id}")
    Articles.Article edit(@PathVariable long id, @RequestBody Draft draft) {
        articles.edit(id, text("title", draft.title(), MAX_TITLE), text("body", draft.body(), MAX_BODY));
        return article(id);
    }

    @GetMapping("/articles/{id}/comments")
    List<WithLiked<Articles.Comment>> comments(
            @RequestHeader(name = USER, required = false) @Nullable Long user, @PathVariable long id) {
        return withLiked("comment", user, articles.comments(id), Articles.Comment::id);
    }

    @PostMapping("/articles/{id}/comments")
    @ResponseStatus(HttpStatus.CREATED)
    void comment(@RequestHeader(USER) long user, @PathVariable long id, @RequestBody Draft draft) {
        articles.addComment(article(id).id(), "Demo user " + user, text("body", draft.body(), MAX_BODY));
    }

    @ExceptionHandler
    ProblemDetail likeServiceFailed(LikeServiceException failure) {
        boolean badInput = failure instanceof LikeServiceException.InvalidRequest;
        return ProblemDetail.forStatusAndDetail(
                badInput ? HttpStatus.BAD_REQUEST : HttpStatus.SERVICE_UNAVAILABLE, failure.getMessage());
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
