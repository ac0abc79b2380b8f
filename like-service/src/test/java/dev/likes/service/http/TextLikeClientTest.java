package dev.likes.service.http;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.api.Item;
import dev.likes.api.ItemChange;
import dev.likes.api.LikeClient;
import dev.likes.api.LikeClientSettings;
import dev.likes.api.LikeServiceException;
import dev.likes.api.MergeResult;
import dev.likes.api.PageQuery;
import dev.likes.api.ReceivedLikes;
import dev.likes.api.Rules;
import dev.likes.api.TextLikeClient;
import dev.likes.api.TextLikePage;
import dev.likes.api.TextLikeResult;
import dev.likes.api.TextLikeStatus;
import dev.likes.api.TextRankedItem;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** like-api's client for text ids, against the real service. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TextLikeClientTest {

    private static final PageQuery ALL = PageQuery.first(100);

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(
            "likes.types.page.ids=text",
            "likes.types.post.ids=text",
            "likes.auth.user-ids=text",
            "likes.types.comment.reactions=up,down",
            "likes.types.story.ids=text",
            "likes.types.story.reactions=up,down",
            "likes.types.story.ranking-windows=24h");
    private final LikeClient numbers =
            new LikeClient(LikeClientSettings.of(service.anonymous().baseUrl(), Deployment.SERVICE_TOKEN));
    private final TextLikeClient client = numbers.text();

    @Test
    void aSitesRulesAreSetAndMet() {
        Rules rules = numbers.rules();
        String item = "/rules/a,b %41";
        assertThat(rules.set("story", ItemChange.of(item).ownedBy("ann|1")))
                .isEqualTo(new Item(item, "ann|1", Item.State.OPEN, null));
        assertRuledOut(() -> client.like("story", item, "ann|1"), "own-item");
        client.like("story", item, "bo");
        client.react("story", item, "cy", "down");
        rules.block("bo");
        assertThat(rules.isBlocked("bo")).isTrue();
        assertRuledOut(() -> client.like("story", "/rules/other", "bo"), "user-blocked");
        rules.unblock("bo");
        service.flush();

        assertThat(rules.received("ann|1"))
                .isEqualTo(Map.of("story", new ReceivedLikes(1, Map.of("up", 1L, "down", 1L))));
        assertThat(rules.allLikesOf("cy", ALL).items())
                .extracting(like -> like.bizType() + like.bizId() + like.reaction())
                .containsExactly("story" + item + "down");
        List<String> friends = Stream.concat(
                        IntStream.range(0, 250).mapToObj(i -> "friend-" + i), Stream.of("bo", "cy"))
                .toList();
        List<String> items = Stream.concat(IntStream.range(0, 11).mapToObj(i -> "/rules/" + i), Stream.of(item))
                .toList();
        assertThat(client.among("story", items, friends)).hasSize(12).containsEntry(item, List.of("bo"));
        assertThat(client.among("story", "down", List.of(item), friends)).containsEntry(item, List.of("cy"));
        assertThat(client.newestLikers("story", "down", List.of(item), 3)).containsEntry(item, List.of("cy"));

        rules.set(
                "story", List.of(ItemChange.of(item).withoutOwner().in(Item.State.LOCKED), ItemChange.of("/rules/0")));
        assertThat(rules.item("story", item)).isEqualTo(new Item(item, null, Item.State.LOCKED, null));
        assertThat(client.statuses("story", "bo", List.of(item, "/rules/0")).values())
                .extracting(TextLikeStatus::locked)
                .containsExactly(true, false);
        assertRuledOut(() -> client.unlike("story", item, "bo"), "item-locked");
        client.purgeItem("story", item);
    }

    private static void assertRuledOut(Runnable call, String code) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        LikeServiceException.RuledOut.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(code));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/posts/中文 1", "/posts/%E4%B8%AD", "a,b;c?d#e+f", "..", "query", "007"})
    void anItemKeepsItsIdOnEveryRoute(String id) {
        String user = "auth0|{5f/7c}%41";
        assertThat(client.like("page", id, user))
                .isEqualTo(new TextLikeResult("page", id, true, 1, true, Map.of(), List.of()));
        assertThat(client.liked("page", user, List.of("7", id))).containsExactly(id);
        assertThat(client.likesOf("page", user, ALL).items())
                .extracting(TextLikePage.Like::bizId)
                .containsExactly(id);
        assertThat(client.likersOf("page", id, ALL).items())
                .extracting(TextLikePage.Like::userId)
                .containsExactly(user);
        assertThat(client.unlike("page", id, user))
                .isEqualTo(new TextLikeResult("page", id, false, 0, true, Map.of(), List.of()));
        client.like("page", id, user);
        assertThat(client.purgeItem("page", id)).isEqualTo(1);
    }

    @Test
    void anyNumberOfTheLongestIdsGetsAnAnswer() {
        List<String> ids =
                IntStream.range(1000, 2001).mapToObj(i -> "\"".repeat(508) + i).toList();
        assertThat(client.counts("page", ids).keySet()).containsExactlyElementsOf(ids);
    }

    @Test
    void usersAndItemsAreMerged() {
        List.of("/old", "/new").forEach(post -> client.like("post", post, "visitor/1"));
        client.like("post", "/old", "ada");
        assertThat(client.mergeUser("visitor/1", "ada")).isEqualTo(new MergeResult(1, 1));
        client.like("post", "/old", "bo");
        assertThat(client.mergeItem("post", "/old", "/new")).isEqualTo(new MergeResult(1, 1));
        service.flush();
        assertThat(client.ranking("post", 5)).containsExactly(new TextRankedItem("/new", 2));
        assertThat(client.eraseUser("ada")).isEqualTo(1);
    }

    @Test
    void reactionsAreGivenReadListedAndTakenBack() {
        assertThat(numbers.like("comment", 1, 70).count()).isEqualTo(1);
        assertThat(client.react("comment", "1", "70", "down"))
                .isEqualTo(new TextLikeResult(
                        "comment", "1", false, 0, true, Map.of("up", 0L, "down", 1L), List.of("down")));
        assertThat(client.statuses("comment", "70", List.of("1")).values())
                .containsExactly(
                        new TextLikeStatus("1", false, 0, Map.of("up", 0L, "down", 1L), List.of("down"), List.of()));
        assertThat(client.likesOf("comment", "70", ALL).items()).isEmpty();
        assertThat(client.likesOf("comment", "70", "down", ALL).items()).hasSize(1);
        assertThat(client.likersOf("comment", "1", "down", ALL).items()).hasSize(1);
        service.flush();
        assertThat(client.ranking("comment", "down", 5)).containsExactly(new TextRankedItem("1", 1));
        assertThat(client.unreact("comment", "1", "70", "down").mine()).isEmpty();
        assertThatThrownBy(() -> client.react("comment", "1", "70", "sideways"))
                .isInstanceOf(LikeServiceException.InvalidRequest.class)
                .hasMessageContaining("down");
    }

    @Test
    void aFeedGetsStatusesWithLikersAndWhatIsTrending() {
        List.of("ada", "bo").forEach(user -> client.like("story", "/a,b", user));
        client.react("story", "/c", "cy", "down");
        List<String> ids = List.of("/a,b", "/c");

        Map<String, TextLikeStatus> feed = client.statuses("story", "ada", ids, 3);
        assertThat(feed.get("/a,b").likers()).containsExactlyInAnyOrder("ada", "bo");
        assertThat(feed.get("/a,b").mine()).containsExactly("up");
        assertThat(feed.get("/c"))
                .isEqualTo(new TextLikeStatus("/c", false, 0, Map.of("up", 0L, "down", 1L), List.of(), List.of()));
        assertThat(client.newestLikers("story", ids, 1))
                .isEqualTo(Map.of("/a,b", feed.get("/a,b").likers().subList(0, 1), "/c", List.of()));
        assertThat(client.statuses("story", "ada", ids).get("/a,b").likers()).isEmpty();

        service.flush();
        eventually(() -> {
            assertThat(client.trending("story", Duration.ofDays(1), 5)).containsExactly(new TextRankedItem("/a,b", 2));
            assertThat(client.trending("story", "down", Duration.ofDays(1), 5))
                    .containsExactly(new TextRankedItem("/c", 1));
        });
    }

    @Test
    void numbersAreMergedAndMixWithText() {
        numbers.like("article", 1, 5);
        client.like("article", "1", "cy");
        assertThat(numbers.mergeUser(5, 6)).isEqualTo(new MergeResult(1, 0));
        assertThat(numbers.mergeItem("article", 1, 2)).isEqualTo(new MergeResult(2, 0));
        assertThat(client.counts("article", List.of("1", "2"))).isEqualTo(Map.of("1", 2L, "2", 2L));
        assertThatThrownBy(() -> client.like("article", "slug", "cy"))
                .isInstanceOf(LikeServiceException.InvalidRequest.class);
    }
}
