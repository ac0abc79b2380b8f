package dev.likes.service.engine;

import static dev.likes.testkit.Waiting.inParallel;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.GetResponse;
import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsRedis;
import dev.likes.service.Site;
import dev.likes.testkit.LikeHttp;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LikingTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance one = site.start();
    private final Instance two = site.start();

    @Test
    void fiftyParallelLikesByOneUserOverTwoInstancesCountOnce() {
        long item = Site.newId();
        List<JsonNode> replies = inParallel(50, 50, i -> (i % 2 == 0 ? one : two).like("article", item, 7));
        assertThat(replies)
                .filteredOn(reply -> reply.get("changed").booleanValue())
                .hasSize(1);
        assertThat(replies)
                .allMatch(reply -> reply.get("count").longValue() == 1
                        && reply.get("liked").booleanValue());
        site.assertEverywhere(one, "article", item, 1);
    }

    @Test
    void repeatedUnlikesAndAStrangersUnlikeRemoveOneLike() {
        long item = Site.newId();
        one.likeAll("article", item, 1, 3);
        assertThat(inParallel(20, 20, i -> two.unlike("article", item, 2)))
                .filteredOn(reply -> reply.get("changed").booleanValue())
                .hasSize(1);
        assertThat(one.unlike("article", item, 99).get("changed").booleanValue())
                .isFalse();
        site.assertEverywhere(one, "article", item, 2);
    }

    @ParameterizedTest
    @CsvSource({"false,false", "true,false", "false,true", "true,true"})
    void likeUnlikeLikeLeavesOneRecordWhereverFlushesFall(boolean flushAfterLike, boolean flushAfterUnlike) {
        long item = Site.newId();
        one.like("article", item, 7);
        if (flushAfterLike) {
            one.flush();
        }
        one.unlike("article", item, 7);
        if (flushAfterUnlike) {
            two.flush();
        }
        one.like("article", item, 7);
        site.assertEverywhere(one, "article", item, 1);
    }

    @Test
    void aThousandLikesSurviveBackToBackFlushesOnTwoInstances() {
        long item = Site.newId();
        var liking = CompletableFuture.runAsync(() -> one.likeAll("article", item, 1, 1000));
        inParallel(2, 2, i -> {
            do {
                (i == 0 ? one : two).flush();
            } while (!liking.isDone());
            return i;
        });
        liking.join();
        site.assertEverywhere(two, "article", item, 1000);
    }

    @Test
    void theLastUnlikeIsAnnouncedAsZero() {
        long item = Site.newId();
        one.like("article", item, 7);
        site.assertEverywhere(one, "article", item, 1);
        one.unlike("article", item, 7);
        site.assertEverywhere(one, "article", item, 0);
    }

    @Test
    void idsBeyondTheReachOfADoubleStayDistinct() {
        List<Long> ids = List.of(9007199254740992L, 9007199254740993L, Long.MAX_VALUE);
        for (int i = 0; i < 3; i++) {
            for (long user : ids.subList(0, i + 1)) {
                JsonNode reply = one.like("article", ids.get(i), user);
                assertThat(reply.get("bizId").stringValue())
                        .isEqualTo(ids.get(i).toString());
                assertThat(reply.get("changed").booleanValue()
                                && reply.get("count").isIntegralNumber())
                        .isTrue();
            }
        }
        site.assertEverywhere(one, "article", Map.of(ids.get(0), 1L, ids.get(1), 2L, ids.get(2), 3L));
        assertThat(site.database().records("article").get(Long.MAX_VALUE)).containsExactlyInAnyOrderElementsOf(ids);
        site.redis().empty();
        assertThat(one.status("article", ids.get(0), ids.get(1))).isEqualTo(new LikeHttp.Status(false, 1));
        assertThat(one.status("article", ids.get(1), ids.get(1))).isEqualTo(new LikeHttp.Status(true, 2));
    }

    @Test
    void aLikeOnACommentLeavesTheArticleWithThatIdAlone() {
        one.like("comment", 1, 7);
        site.assertEverywhere(one, "comment", 1, 1);
        assertThat(one.status("article", 1, 7)).isEqualTo(new LikeHttp.Status(false, 0));
        assertThat(site.database().counts("article")).doesNotContainKey(1L);
        assertThat(site.events.column("article")).doesNotContainKey(1L);
    }

    @Test
    void oneFlushAnnouncesEveryChangedItemOnceInTheAgreedFormat() {
        one.flush();
        List<Long> items = Site.newIds(600);
        inParallel(items.size(), 8, i -> one.like("comment", items.get(i), 1));
        one.likeAll("comment", items.get(0), 2, 50);
        site.assertEverywhere(
                one,
                "comment",
                items.stream().collect(toMap(item -> item, item -> item.equals(items.get(0)) ? 50L : 1L)));

        assertThat(site.events.entries("comment"))
                .filteredOn(entry -> items.contains(entry.get("bizId").asLong()))
                .hasSize(600)
                .allSatisfy(entry ->
                        assertThat(entry.propertyNames()).containsExactly("bizType", "bizId", "likedTimes", "version"));
        for (GetResponse message : site.events.messages()) {
            JsonNode entries = new JsonMapper().readTree(message.getBody());
            assertThat(entries.size()).isBetween(1, 500);
            assertThat(message.getEnvelope().getRoutingKey())
                    .isEqualTo(entries.get(0).get("bizType").stringValue() + ".times.changed");
            assertThat(message.getProps().getContentType()).isEqualTo("application/json");
            assertThat(message.getProps().getDeliveryMode()).isEqualTo(2);
            assertThat(message.getProps().getMessageId()).isNotBlank();
            assertThat(message.getProps().getHeaders()).doesNotContainKey("__TypeId__");
        }
    }

    @Test
    void anEmptiedRedisForgetsNeitherLikersNorCount() {
        long item = Site.newId();
        one.likeAll("article", item, 1, 100);
        one.flush();
        site.redis().empty();
        JsonNode repeat = two.like("article", item, 50);
        assertThat(repeat.get("changed").booleanValue()).isFalse();
        assertThat(repeat.get("count").longValue()).isEqualTo(100);
        one.like("article", item, 101);
        site.assertEverywhere(one, "article", item, 101);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @NeedsRedis
    void aLikeThatIsAlreadyStoredDoesNotHoldUpTheOthers(boolean countedToo) {
        long item = Site.newNumber();
        one.likeAll("article", item, 1, 100);
        site.database().insertRecords("article", item, LongStream.of(50));
        if (countedToo) {
            site.database().setCount("article", item, 1);
        }
        site.assertEverywhere(one, "article", item, 100);
    }

    @Test
    @NeedsRedis
    void aQueryOfManyColdItemsIsExactAndInstallsFewPages() {
        List<Long> items = Site.newIds(300);
        inParallel(items.size(), 8, i -> one.like("article", items.get(i), i % 3 == 0 ? 7 : 8));
        one.flush();
        site.redis().empty();
        assertThat(one.counts("article", items).values()).containsOnly(1L);
        assertThat(site.keys("*:p:*")).as("pages after a query without a user").isEmpty();
        Map<Long, LikeHttp.Status> statuses = one.statuses(one.as(7), "article", items);
        for (int i = 0; i < items.size(); i++) {
            assertThat(statuses.get(items.get(i))).isEqualTo(new LikeHttp.Status(i % 3 == 0, 1));
        }
        assertThat(site.keys("*:p:*")).hasSize(20);
    }

    @Test
    @NeedsRedis
    void aColdItemCostsABoundedReadWhateverItsSize() {
        long item = Site.newNumber();
        site.database().insertRecords("comment", item, LongStream.rangeClosed(1, 50_000));
        site.database().setCount("comment", item, 50_000);
        long before = site.database().rowsRead();
        assertThat(one.status("comment", item, 777)).isEqualTo(new LikeHttp.Status(true, 50_000));
        long between = site.database().rowsRead();
        assertThat(one.like("comment", item, 50_001).get("count").longValue()).isEqualTo(50_001);
        assertThat(List.of(between - before, site.database().rowsRead() - between))
                .allSatisfy(rows -> assertThat(rows).isBetween(100L, 1999L));
    }

    @Test
    @NeedsRedis
    void aPageThatIsFullerThanItsCountSuggestsIsLoadedDeeper() {
        long item = Site.newNumber();
        site.database().insertRecords("comment", item, LongStream.rangeClosed(1, 2000));
        site.database().setCount("comment", item, 5);
        assertThat(one.like("comment", item, 1234).get("changed").booleanValue())
                .isFalse();
        assertThat(site.keys("*:p:" + item + ":?")).hasSize(1);
    }
}
