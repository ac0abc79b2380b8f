package dev.likes.service.admin;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.api.Erasure;
import dev.likes.api.LikeClient;
import dev.likes.api.LikeClientSettings;
import dev.likes.api.MergeResult;
import dev.likes.api.TextLikeClient;
import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.service.Votes;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.WebhookReceiver;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A removal or a merge does only what was asked for, and leaves nothing of what it removed. */
@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ScopedRemovalTest {

    @AutoClose
    private final WebhookReceiver receiver = new WebhookReceiver();

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(Stream.concat(
                    receiver.settings("shop").stream(),
                    Stream.of(
                            "likes.webhooks.shop.types=chat",
                            "likes.types.post.reactions=up,down",
                            "likes.types.page.ids=text",
                            "likes.types.page.reactions=up,down",
                            "likes.types.chat.events=per-change",
                            "likes.auth.user-ids=text"))
            .toArray(String[]::new));

    private final Votes votes = new Votes(service, "post");
    private final TextLikeClient likes =
            new LikeClient(LikeClientSettings.of(service.anonymous().baseUrl(), Deployment.SERVICE_TOKEN)).text();

    @Test
    void aPurgeOfOneReactionLeavesTheOthersAndADryRunLeavesAll() {
        votes.give(5, 1, "up");
        votes.give(5, 2, "down");
        votes.give(5, 3, "down");

        assertThat(likes.dryRun().purgeItem("post", "5")).isEqualTo(3);
        assertThat(likes.dryRun().purgeItem("post", "5", "down")).isEqualTo(2);
        assertProblem(service.as(1).send("DELETE", "/api/v1/likes/post/5/users"), 400, "invalid-request", "user");
        assertThat(votes.counts(5)).isEqualTo("{'up':1,'down':2}");

        assertThat(likes.purgeItem("post", "5", "down")).isEqualTo(2);
        assertThat(votes.counts(5)).isEqualTo("{'up':1,'down':0}");
    }

    @Test
    void anErasureOfOneTypeOrSinceATimeLeavesTheRestOfTheUser() {
        service.importCsv("article", "biz_id,user_id,liked_at\n1,ann,2024-01-01\n2,ann,2024-06-01\n")
                .ok();
        likes.like("comment", "1", "ann");
        likes.react("post", "1", "ann", "down");

        assertThat(likes.dryRun().eraseUser("ann", Erasure.ofEverything())).isEqualTo(4);
        assertProblem(service.as(1).send("DELETE", "/api/v1/users/ann/likes"), 400, "invalid-request", "another user");
        assertThat(likes.eraseUser("ann", Erasure.ofType("comment"))).isEqualTo(1);
        assertThat(service.service()
                        .send("DELETE", "/api/v1/users/ann/likes?since=2024-06-01T08:00:01+08:00&dry-run=true")
                        .text())
                .isEqualTo("{\"removed\":1}");
        assertThat(likes.eraseUser("ann", Erasure.ofEverything().since(Instant.parse("2024-06-01T00:00:00Z"))))
                .isEqualTo(2);

        assertThat(likes.liked("article", "ann", List.of("1", "2"))).containsExactly("1");
        assertThat(site.deployment.database().userNames()).containsValue("ann");
    }

    @Test
    void inAMergeTheLaterVoteStandsAndADryRunGivesTheSameReply() {
        service.importCsv("post", """
                biz_id,user_id,reaction,liked_at
                11,visitor,down,2024-02-01
                11,account,up,2024-01-01
                12,visitor,down,2024-01-01
                12,account,up,2024-02-01
                13,visitor,up,2024-01-01
                14,account,down,2024-03-01
                """).ok();

        assertThat(likes.dryRun().mergeUser("visitor", "account")).isEqualTo(new MergeResult(2, 1));
        assertThat(votes.counts(11)).isEqualTo("{'up':1,'down':1}");
        assertThat(likes.mergeUser("visitor", "account")).isEqualTo(new MergeResult(2, 1));
        assertThat(Stream.of(11, 12, 13).flatMap(item -> votes.of(item, "account").stream()))
                .containsExactly("down", "up", "up");

        assertThat(likes.dryRun().mergeItem("post", "14", "13")).isEqualTo(new MergeResult(1, 0));
        assertThat(votes.counts(14)).isEqualTo("{'up':0,'down':1}");
        assertThat(likes.mergeItem("post", "14", "13")).isEqualTo(new MergeResult(1, 0));
        assertThat(votes.counts(13)).isEqualTo("{'up':0,'down':1}");
    }

    @Test
    void onlyTheRemovalEntriesThatWaitStillNameAnErasedUser() {
        receiver.answer(WebhookReceiver.Answer.FAIL);
        likes.like("chat", "1", "bo\"b");
        likes.like("chat", "1", "eve");
        service.flush();
        likes.eraseUser("bo\"b");
        // The webhook stays down until a try that began after the erasure has come.
        eventually(
                () -> assertThat(receiver.posts()).anyMatch(post -> !post.body().contains("bo\\\"b")));
        receiver.answer(WebhookReceiver.Answer.CONFIRM);

        eventually(() -> assertThat(receiver.confirmed().stream()
                        .flatMap(post -> post.entries().stream())
                        .map(entry -> entry.get("likedTimes") + " "
                                + entry.path("userId").asString("-") + " "
                                + entry.path("cause").asString("-")))
                .containsExactly("1 - -", "2 eve user", "1 bo\"b removal"));
    }

    @Test
    void aPurgedItemsTextGoesWithItsZeroAndItsVersionsStillRise() {
        likes.like("page", "/secret", "eve");
        likes.react("page", "/secret", "joe", "down");
        likes.purgeItem("page", "/secret", "down");
        assertThat(site.deployment.database().itemNames("page")).containsValue("/secret");

        likes.purgeItem("page", "/secret");
        assertThat(site.deployment.database().itemNames("page")).isEmpty();
        assertThat(service.operator()
                        .post("/admin/v1/republish/page")
                        .ok()
                        .get("items")
                        .longValue())
                .isZero();
        eventually(() -> assertThat(site.events.column("page", id -> id)).isEqualTo(Map.of("/secret", 0L)));

        likes.like("page", "/secret", "eve");
        service.flush();
        eventually(() -> assertThat(site.events.column("page", id -> id)).isEqualTo(Map.of("/secret", 1L)));
    }
}
