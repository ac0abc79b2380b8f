package dev.likes.service.runtime.lifecycle;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.LongOnMongoDb;
import dev.likes.service.NeedsServer;
import dev.likes.service.NumbersOnly;
import dev.likes.service.Site;
import dev.likes.service.Votes;
import dev.likes.testkit.LikeHttp;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@Behaviour
@LongOnMongoDb
@NumbersOnly
@NeedsServer
class TypeChangesTest {
    private static final String ARTICLE = "likes.types.article.";

    @AutoClose
    private final Site site = new Site();

    @Test
    void numbersBecomeTextAndKeepTheirLikesButNoOtherChangeOfIdsStarts() {
        Instance numbers = site.start();
        numbers.like("article", 42, 7);
        assertRefused("likes.types.article.ids is uuid", ARTICLE + "ids=uuid");
        assertRefused("likes.auth.user-ids is uuid", "likes.auth.user-ids=uuid");

        Instance text = site.start(ARTICLE + "ids=text", "likes.auth.user-ids=text", "likes.types.comment.ids=uuid");

        assertThat(text.status("article", 42, 7)).isEqualTo(new LikeHttp.Status(true, 1));
        eventually(() -> assertThat(numbers.readiness().text()).contains("DOWN", "likes.types.comment.ids"));
        assertRefused("only number can become text", "likes.auth.user-ids=text");
    }

    @Test
    void aTypeGetsReactionsAndMoreOfThemWhileAnInstanceWithTheOldListRuns() {
        Instance old = site.start();
        old.like("article", 42, 7);

        Instance newer = site.start(ARTICLE + "reactions=up,down");
        assertThat(newer.as(7)
                        .send("PUT", "/api/v1/likes/article/42?reaction=down")
                        .ok()
                        .get("counts")
                        .toString())
                .isEqualTo("{\"up\":0,\"down\":1}");
        assertThat(old.like("article", 42, 7).get("counts").toString()).isEqualTo("{\"up\":1,\"down\":0}");

        Instance newest = site.start(ARTICLE + "reactions=up,wow,down");
        newest.as(7).send("PUT", "/api/v1/likes/article/42?reaction=wow").ok();
        assertThat(newer.as(7)
                        .send("PUT", "/api/v1/likes/article/42?reaction=down")
                        .ok()
                        .get("counts")
                        .toString())
                .isEqualTo("{\"up\":0,\"wow\":0,\"down\":1}");
    }

    @Test
    void aListThatDoesNotFitWhatIsStoredStopsStartUpAndChangesNothing() {
        Instance running = site.start(ARTICLE + "reactions=up,down,wow", ARTICLE + "exclusive=false");
        running.as(7).send("PUT", "/api/v1/likes/article/42?reaction=down").ok();

        assertRefused("leaves out 'down'", ARTICLE + "reactions=up,wow", ARTICLE + "exclusive=false");
        assertRefused("must begin with 'up'", ARTICLE + "reactions=down,up,wow", ARTICLE + "exclusive=false");
        assertThat(running.like("article", 42, 7).get("mine").toString()).isEqualTo("[\"up\",\"down\"]");
        assertRefused("exclusive must stay false", ARTICLE + "reactions=up,down,wow");
        assertThat(new Votes(running, "article").of(42, 7)).containsExactly("up", "down");
    }

    @Test
    void exclusiveGoesOffOnlyWhenThatIsMeantAndBackOnWhileNobodyHoldsTwo() {
        var votes = new Votes(site.start(ARTICLE + "reactions=up,down"), "article");
        votes.give(42, 7, "down");
        votes.give(42, 8, "up");
        assertRefused("end-exclusive=true", ARTICLE + "reactions=up,down", ARTICLE + "exclusive=false");

        Instance meant =
                site.start(ARTICLE + "reactions=up,down", ARTICLE + "exclusive=false", ARTICLE + "end-exclusive=true");
        assertThat(meant.report("article").get("exclusive").booleanValue()).isFalse();

        var again = new Votes(site.start(ARTICLE + "reactions=up,down"), "article");
        again.give(42, 7, "up");
        assertThat(again.counts(42)).isEqualTo("{'up':2,'down':0}");
    }

    private void assertRefused(String why, String... settings) {
        assertThatThrownBy(() -> site.start(settings)).hasStackTraceContaining(why);
    }
}
