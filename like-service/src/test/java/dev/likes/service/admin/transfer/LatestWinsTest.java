package dev.likes.service.admin.transfer;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsRedis;
import dev.likes.service.Site;
import dev.likes.service.Votes;
import dev.likes.service.engine.Bulk;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Partition;
import dev.likes.service.store.BizTypes;
import dev.likes.testkit.Http;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** An import or a catch-up undoes no later click, and a repeat changes nothing. */
@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LatestWinsTest {

    private static final String HEADER = "biz_id,user_id,reaction,liked_at\n";

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(
            "likes.types.post.reactions=up,down",
            "likes.types.post.events=per-change",
            "likes.types.post.partitions=2",
            "likes.types.moving.events=none",
            "likes.types.late.events=none",
            "likes.types.poll.reactions=up,down");

    private final Votes votes = new Votes(service, "post");

    @Test
    void anOldRowReplacesNoLaterVoteAndTakesNoneBack() {
        String file = HEADER + "5,7,up,2024-03-01\n";
        assertThat(report("post", file)).isEqualTo("+1 -0 =0");
        votes.give(5, 7, "down");

        assertThat(report("post", file)).isEqualTo("+0 -0 =1");
        assertThat(report("post", "biz_id,user_id,reaction,liked_at,liked\n5,7,down,2024-04-01,false\n"))
                .isEqualTo("+0 -0 =1");
        assertThat(votes.of(5, 7)).containsExactly("down");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            21 | up,2024-03-01,true;down,2024-03-02,true                       | down
            22 | down,2024-03-02,true;up,2024-03-01,true                       | down
            23 | up,2024-03-01,true;down,2024-03-01,true                       | down
            24 | up,,true;down,,true                                           | down
            25 | down,2024-03-03,false;up,2024-03-01,true;down,2024-03-02,true | ''
            26 | up,2024-03-03,true;up,2024-03-02,false;up,2024-03-01,true     | up
            """)
    void theLatestRowStandsAndARepeatChangesAndAnnouncesNothing(long item, String rows, String held) {
        String file =
                "biz_id,user_id,reaction,liked_at,liked\n" + item + ",7," + rows.replace(";", "\n" + item + ",7,");
        int added = held.isEmpty() ? 0 : 1;
        int all = rows.split(";", -1).length;

        assertThat(report("post?dry-run=true", file)).isEqualTo("+" + added + " -0 =" + (all - added));
        assertThat(report("post", file)).isEqualTo("+" + added + " -0 =" + (all - added));
        assertThat(report("post", file)).isEqualTo("+0 -0 =" + all);
        assertThat(String.join("", votes.of(item, 7))).isEqualTo(held);
        eventually(() ->
                assertThat(service.report().at("/outbox/depth").longValue()).isZero());
        assertThat(site.events.entries("post"))
                .filteredOn(entry -> entry.get("bizId").asLong() == item)
                .hasSize(added);
    }

    @Test
    void clicksAfterTheSwitchStandAgainstTheLastCatchUp() {
        String imported = "biz_id,user_id,liked_at\n1,1,2024-01-01\n1,2,2024-01-01\n1,3,2024-01-01\n";
        String last = "biz_id,user_id,liked_at\n1,2,2024-02-01\n1,4,2024-02-01\n1,5,2024-02-01\n1,6,2024-02-01\n";
        report("moving", imported);
        // Two of these clicks change nothing, as the old system's last ones have not arrived yet.
        service.like("moving", 1, 1);
        service.unlike("moving", 1, 2);
        service.unlike("moving", 1, 4);
        service.like("moving", 1, 5);
        service.unlike("moving", 1, 5);
        service.flush();

        assertThat(catchUp("moving", imported, last, "&dry-run=true")).isEqualTo("+1 -1 =5");
        assertThat(catchUp("moving", imported, last, "")).isEqualTo("+1 -1 =5");
        assertThat(site.database().records("moving").get(1L)).containsExactlyInAnyOrder(1L, 6L);
    }

    @Test
    void aVoteThatIsTakenBackAfterACatchUpStandsAgainstTheNext() {
        var poll = new Votes(service, "poll");
        String first = HEADER + "1,1,up,2024-01-01\n";
        catchUp("poll", HEADER, first, "");
        poll.takeBack(1, 2, "*");

        assertThat(catchUp("poll", first, first + "1,2,down,2024-02-01\n1,3,down,2024-02-01\n", ""))
                .isEqualTo("+1 -0 =1");
        assertThat(poll.counts(1)).isEqualTo("{'up':1,'down':1}");
    }

    @Test
    @NeedsRedis
    void aCatchUpIsRefusedOnceRedisHasForgottenTheClicks() {
        String first = "biz_id,user_id\n1,1\n";
        String second = first + "1,2\n";
        report("late", first);
        service.unlike("late", 1, 2);
        site.keys("{late:*").forEach(key -> site.redis().holderOf(key).call(redis -> redis.del(key)));

        assertProblem(tryCatchUp("late", first, second, ""), 400, "invalid-request", "ignore-clicks=true");
        assertThat(catchUp("late", first, second, "&ignore-clicks=true")).isEqualTo("+1 -0 =0");
    }

    @Test
    void aRowGivesWayToAClickThatComesWhileItIsOnItsWay() {
        BizType type = service.bean(BizTypes.class).named("post");
        Partition partition = type.partitionOf(31);
        var row = new Change(new LikeKey(31, 7), true, 1000, Change.Cause.IMPORT);
        Bulk bulk = service.bean(Engine.class).bulk(type);
        long start = bulk.watchClicks(partition, Duration.ofMinutes(1)).now();
        votes.give(31, 7, "down");

        bulk.apply(List.of(row), start);
        assertThat(votes.of(31, 7)).containsExactly("down");
    }

    @Test
    @NeedsRedis
    void clicksAreForgottenOnceNobodyWatches() {
        BizType type = service.bean(BizTypes.class).named("comment");
        service.bean(Engine.class).bulk(type).watchClicks(type.partitionOf(1), Duration.ofSeconds(3));
        service.like("comment", 1, 1);
        assertThat(site.keys("{comment:0}:clicks")).hasSize(1);
        eventually(() -> {
            service.flush();
            assertThat(site.keys("{comment:0}:clicks")).isEmpty();
        });
    }

    private String report(String typeAndQuery, String file) {
        return figures(service.importCsv(typeAndQuery, file).ok());
    }

    private String catchUp(String type, String before, String after, String options) {
        return figures(tryCatchUp(type, before, after, options).ok());
    }

    private Http.Reply tryCatchUp(String type, String before, String after, String options) {
        String path = "/admin/v1/import/%s/catch-up?max-removals=9&before-bytes=%s&after-bytes=%s%s"
                .formatted(type, before.length(), after.length(), options);
        return service.operator()
                .with("Content-Type", "application/octet-stream")
                .send("POST", path, HttpRequest.BodyPublishers.ofString(before + after));
    }

    private static String figures(JsonNode report) {
        return "+" + report.get("added") + " -" + report.get("removed") + " =" + report.get("unchanged");
    }
}
