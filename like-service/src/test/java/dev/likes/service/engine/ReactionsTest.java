package dev.likes.service.engine;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsRedis;
import dev.likes.service.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReactionsTest {
    private static final String[] SETTINGS = {
        "likes.types.comment.reactions=up,down",
        "likes.types.comment.events=per-change",
        "likes.types.comment.partitions=2",
        "likes.types.article.reactions=heart,laugh,wow",
        "likes.types.article.exclusive=false",
        "likes.types.poll.reactions=up,down",
        "likes.types.poll.durability=write-through",
        "likes.types.plain.access=public"
    };

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(SETTINGS);
    private final Instance other = site.start(SETTINGS);
    private final Reacting votes = new Reacting(site, "comment", List.of("up", "down"));
    private final Reacting emoji = new Reacting(site, "article", List.of("heart", "laugh", "wow"));

    @Test
    void theFirstReactionIsTheLikeAndASwitchIsTwoEntriesWithTheCountsAfterIt() {
        long item = Site.newId();
        service.like("comment", item, 7);

        assertThat(votes.give(service, item, 7, "DOWN").toString())
                .endsWith(
                        "\"liked\":false,\"count\":0,\"changed\":true,\"counts\":{\"up\":0,\"down\":1},\"mine\":[\"down\"]}");
        assertThat(service.unlike("comment", item, 7).get("changed").booleanValue())
                .isFalse();
        assertThat(service.as(7)
                        .sendJson(
                                "POST",
                                "/api/v1/likes/comment",
                                "{\"bizId\":" + item + ",\"liked\":false,\"reaction\":\"down\"}")
                        .ok()
                        .get("mine"))
                .isEmpty();
        votes.give(service, item, 7, "up");

        votes.assertEverywhere(service, item, List.of(1L, 0L));
        assertThat(votes.entries(item))
                .extracting(entry -> entry.get("reaction").stringValue() + " " + entry.get("liked") + " "
                        + entry.get("likedTimes") + " " + votes.counts(entry))
                .containsExactly(
                        "up true 1 [1, 0]",
                        "up false 0 [0, 1]",
                        "down true 0 [0, 1]",
                        "down false 0 [0, 0]",
                        "up true 1 [1, 0]");
        assertThat(service.anonymous()
                        .get("/api/v1/likes/comment?bizIds=" + item)
                        .ok()
                        .at("/items/0/mine")
                        .toString())
                .isEqualTo("[]");
    }

    @Test
    void anUnknownReactionIsRefusedWithTheTypesOwn() {
        for (String route :
                List.of("/api/v1/me/likes/comment", "/api/v1/likes/comment/1/users", "/api/v1/rankings/comment")) {
            assertProblem(service.as(7).get(route + "?reaction=meh"), 400, "unknown-reaction", "up, down");
        }
        assertProblem(
                service.as(7).send("PUT", "/api/v1/likes/comment/1?reaction=meh"), 400, "unknown-reaction", "up, down");
        assertProblem(service.as(7).send("PUT", "/api/v1/likes/plain/1?reaction=up"), 400, "unknown-reaction", "none");
        assertThat(service.like("plain", 1, 7).toString())
                .isEqualTo("{\"bizType\":\"plain\",\"bizId\":\"1\",\"liked\":true,\"count\":1,\"changed\":true}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"comment", "poll"})
    void upAndDownAtOnceOverTwoInstancesLeaveExactlyOne(String type) {
        var racing = new Reacting(site, type, votes.names());
        long item = Site.newId();

        for (int round = 0; round < 100; round++) {
            assertThat(inParallel(
                            2,
                            2,
                            i -> racing.give(
                                    i == 0 ? service : other,
                                    item,
                                    7,
                                    racing.names().get(i))))
                    .allSatisfy(reply -> {
                        assertThat(reply.get("mine")).hasSize(1);
                        assertThat(racing.counts(reply)).containsExactlyInAnyOrder(0L, 1L);
                    });
        }

        racing.assertEverywhere(
                service,
                item,
                Reacting.mine(racing.status(other, item, 7)).equals(List.of("up")) ? List.of(1L, 0L) : List.of(0L, 1L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"nothing", "a flush", "a flush and an emptied Redis"})
    void upDownUpIsOneUpWhateverComesBetween(String between) {
        long item = Site.newId();
        for (String reaction : List.of("up", "down", "up")) {
            votes.give(service, item, 7, reaction);
            if (between.contains("flush")) {
                service.flush();
            }
            if (between.contains("emptied")) {
                site.redis().empty();
            }
        }
        votes.assertEverywhere(other, item, List.of(1L, 0L));
    }

    @Test
    @NeedsRedis
    void aRestoredStoreThatMissedASwitchStillHoldsOneReaction() {

        long item = Site.newId();
        votes.give(service, item, 7, "up");
        service.flush();
        eventually(() ->
                assertThat(service.report().at("/outbox/depth").longValue()).isZero());
        Runnable restore = site.database().backUp();
        votes.set(service, item, 7, "up", false);
        service.flush();
        votes.give(service, item, 7, "down");

        restore.run();

        votes.assertEverywhere(service, item, List.of(0L, 1L));
    }

    @Test
    void listsAndTheRankingTakeAReaction() {
        long item = Site.newId();
        long user = Site.newId();
        inParallel(700, 8, i -> emoji.give(service, item, i + 1L, "wow"));
        assertThat(Reacting.mine(emoji.give(service, item, user, "laugh"))).containsExactly("laugh");
        assertThat(Reacting.mine(emoji.give(service, item, user, "wow"))).containsExactly("laugh", "wow");

        assertThat(service.anonymous()
                        .get("/api/v1/rankings/article?reaction=wow&limit=1")
                        .ok()
                        .at("/items/0")
                        .toString())
                .isEqualTo("{\"bizId\":\"" + item + "\",\"count\":701}");
        assertThat(service.as(user)
                        .get("/api/v1/me/likes/article?reaction=laugh")
                        .ok()
                        .get("items"))
                .hasSize(1);
        assertThat(service.as(user).get("/api/v1/me/likes/article").ok().get("items"))
                .isEmpty();
        assertThat(service.service()
                        .get("/api/v1/likes/article/" + item + "/users?reaction=laugh")
                        .ok()
                        .at("/items/0/userId")
                        .stringValue())
                .isEqualTo(Long.toString(user));
        service.flush();
        site.redis().empty();
        List<Long> many = new ArrayList<>(Site.newIds(60));
        many.add(item);
        JsonNode last = other.as(user)
                .sendJson("POST", "/api/v1/likes/article/query", "{\"bizIds\":" + many + "}")
                .ok()
                .at("/items/60");
        assertThat(Reacting.mine(last))
                .as("beyond the pages that a request loads")
                .containsExactly("laugh", "wow");
        emoji.assertEverywhere(other, item, List.of(0L, 1L, 701L));
    }

    @Test
    void mergingErasingPurgingAndRepublishingCoverEveryReaction() {
        List<Long> items = Site.newIds(2);
        List<Long> users = Site.newIds(2);
        votes.give(service, items.get(0), users.get(0), "down");
        votes.give(service, items.get(0), users.get(1), "up");
        votes.give(service, items.get(1), users.get(0), "down");
        votes.give(service, items.get(1), 7, "down");

        assertThat(service.service()
                        .sendJson("POST", "/api/v1/users/" + users.get(0) + "/merge", "{\"into\":" + users.get(1) + "}")
                        .ok()
                        .toString())
                .isEqualTo("{\"moved\":1,\"dropped\":1}");
        votes.assertEverywhere(service, items.get(0), List.of(1L, 0L));
        assertThat(service.service()
                        .send("DELETE", "/api/v1/users/" + users.get(1) + "/likes")
                        .ok()
                        .get("removed")
                        .longValue())
                .isEqualTo(2);
        votes.assertEverywhere(service, items.get(1), List.of(0L, 1L));

        int entries = votes.entries(items.get(1)).size();
        service.operator().post("/admin/v1/republish/comment").ok();
        eventually(() -> assertThat(votes.entries(items.get(1))).hasSize(entries + 1));
        votes.assertEverywhere(service, items.get(1), List.of(0L, 1L));

        service.service()
                .send("DELETE", "/api/v1/likes/comment/" + items.get(1) + "/users")
                .ok();
        votes.assertEverywhere(service, items.get(1), List.of(0L, 0L));
    }

    @Test
    void aRepairMendsOneReactionsCount() {
        votes.give(service, 77, 7, "down");
        service.flush();
        site.database().setCount("comment:down", 77, 5);

        assertThat(service.operator()
                        .post("/admin/v1/verify/comment?repair=true")
                        .ok()
                        .get("examples")
                        .toString())
                .contains("\"kind\":\"stored-count\",\"bizId\":\"77\"", "\"reaction\":\"down\"");

        votes.assertEverywhere(service, 77, List.of(0L, 1L));
    }

    @Test
    void anImportMapsValuesAndTheLastRowWinsAsItsDryRunForetold() {
        long item = Site.newId();
        String file = "statement,voter,vote\n"
                + Stream.of("1,1", "1,-1", "2,1.0", "3,-1", "3,-1", "4,0")
                        .map(row -> item + "," + row + "\n")
                        .collect(joining());
        String query = "comment?columns=biz_id:statement,user_id:voter,reaction:vote&reactions=1:up,-1:down";

        JsonNode foretold = service.importCsv(query + "&dry-run=true", file).ok();
        assertThat(votes.counts(votes.status(service, item, 1))).containsExactly(0L, 0L);
        assertThat(service.importCsv(query, file).ok()).isEqualTo(foretold);

        assertThat(foretold.toString())
                .contains("\"added\":3,\"removed\":0,\"unchanged\":2", "vote '0' is none of up, down");
        votes.assertEverywhere(service, item, List.of(1L, 2L));
        String export = service.operator().get("/admin/v1/export/comment").text();
        assertThat(export).startsWith("biz_id,user_id,liked_at,reaction\n").containsPattern(item + ",3,[^,]+,down\n");
        assertThat(service.importCsv("comment", export).ok().toString())
                .contains("\"added\":0,\"removed\":0", "\"rejected\":0");
        assertProblem(service.importCsv("comment?reactions=1:meh", file), 400, "unknown-reaction");
    }
}
