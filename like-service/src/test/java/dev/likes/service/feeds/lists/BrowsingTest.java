package dev.likes.service.feeds.lists;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsServer;
import dev.likes.service.Site;
import dev.likes.service.store.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BrowsingTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service =
            site.start("likes.types.film.partitions=3", "likes.types.song.events=none", "likes.types.poem.events=none");

    @ParameterizedTest(name = "an item's likers: {0}")
    @ValueSource(booleans = {false, true})
    void likesWithOneTimestampArePagedOnceEachThoughASeenOneIsTakenBack(boolean likers) {
        long fixed = Site.newId();
        List<Long> others = Site.newIds(250);
        service.importCsv(
                        "article",
                        others.stream()
                                .map(other -> (likers ? fixed + "," + other : other + "," + fixed)
                                        + ",2025-01-12T22:08:20Z\n")
                                .collect(joining("", "biz_id,user_id,liked_at\n", "")))
                .ok();

        List<Long> seen = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = service.as(fixed)
                    .get((likers ? "/api/v1/likes/article/" + fixed + "/users" : "/api/v1/me/likes/article")
                            + "?cursor=" + cursor)
                    .ok();
            assertThat(page.get("items").size()).isEqualTo(Math.min(20, 250 - seen.size()));
            page.get("items")
                    .forEach(row -> seen.add(
                            Long.valueOf(row.get(likers ? "userId" : "bizId").stringValue())));
            if (seen.size() == 100) {
                service.unlike("article", likers ? fixed : seen.get(99), likers ? seen.get(99) : fixed);
                service.flush();
            }
            cursor = page.get("next").asString("");
        } while (!cursor.isEmpty());
        assertThat(seen).containsExactlyInAnyOrderElementsOf(others);
    }

    @Test
    void exactlyTwoFullPagesEndWithoutACursorAndComeNewestFirst() {
        long user = Site.newId();
        service.importCsv(
                        "article",
                        IntStream.rangeClosed(1, 20)
                                .mapToObj(item -> item + "," + user + "," + (1_700_000_000 - item) + "\n")
                                .collect(joining("", "biz_id,user_id,liked_at\n", "")))
                .ok();
        JsonNode first =
                service.as(user).get("/api/v1/me/likes/article?limit=10").ok();
        JsonNode second = service.operator()
                .get("/admin/v1/users/" + user + "/likes/article?limit=10&cursor="
                        + first.get("next").stringValue())
                .ok();
        assertThat(first.at("/items/0").toString()).isEqualTo("{\"bizId\":\"1\",\"likedAt\":\"2023-11-14T22:13:19Z\"}");
        assertThat(second.get("items").findValuesAsString("bizId"))
                .containsExactly("11", "12", "13", "14", "15", "16", "17", "18", "19", "20");
        assertThat(second.get("next").isNull()).isTrue();
    }

    @Test
    @NeedsServer
    void aLatePageAndTheRankingReadNoMoreThanAFirstPage() {
        site.database().insertRecords("song", 1, LongStream.rangeClosed(1, 20_000));
        service.importCsv(
                        "song",
                        IntStream.rangeClosed(2, 5000)
                                .mapToObj(item -> item + ",1,1700000000\n")
                                .collect(joining("", "biz_id,user_id,liked_at\n", "")))
                .ok();
        String late = Paging.cursorOf(new Records.After(1_700_000_000_000L, 50));
        for (String list : List.of(
                "/api/v1/likes/song/1/users?cursor=",
                "/api/v1/likes/song/1/users?cursor=" + late,
                "/api/v1/me/likes/song?cursor=",
                "/api/v1/me/likes/song?cursor=" + late,
                "/api/v1/rankings/song")) {
            long before = site.database().rowsRead();
            assertThat(service.as(1).get(list).ok().get("items")).hasSize(20);
            assertThat(site.database().rowsRead() - before).as(list).isBetween(20L, 1000L);
        }
    }

    @Test
    void theRankingLaysLiveCountsOverStoredOnesAndHasNoZeros() {
        service.likeAll("film", 1, 1, 5);
        service.likeAll("film", 2, 1, 4);
        service.likeAll("film", 3, 1, 1);
        service.flush();
        site.redis().empty();
        LongStream.rangeClosed(1, 3).forEach(user -> service.unlike("film", 1, user));
        service.unlike("film", 3, 1);
        service.likeAll("film", 4, 1, 3);
        String expected =
                "{\"items\":[{\"bizId\":\"2\",\"count\":4},{\"bizId\":\"4\",\"count\":3},{\"bizId\":\"1\",\"count\":2}]}";
        assertThat(service.anonymous().get("/api/v1/rankings/film").text()).isEqualTo(expected);

        site.assertEverywhere(service, "film", 3, 0);
        site.redis().empty();
        service.like("film", 2, 5);
        eventually(() -> assertThat(
                        service.anonymous().get("/api/v1/rankings/film").text())
                .isEqualTo(expected.replace("\"count\":4", "\"count\":5")));
    }

    @Test
    void anItemFarDownInTheStoreLeadsOnceThoseAboveItAreUnliked() {
        service.importCsv(
                        "poem",
                        IntStream.rangeClosed(1, 150)
                                .mapToObj(item -> item + ",1\n")
                                .collect(joining("", "biz_id,user_id\n", "")))
                .ok();
        site.redis().empty();
        inParallel(149, 8, i -> service.unlike("poem", i + 2L, 1));
        assertThat(service.anonymous().get("/api/v1/rankings/poem").text())
                .isEqualTo("{\"items\":[{\"bizId\":\"1\",\"count\":1}]}");
    }

    @Test
    void badParametersAreNamed() {
        assertProblem(service.as(1).get("/api/v1/me/likes/article?limit=101"), 400, "invalid-request", "limit", "100");
        assertProblem(service.as(1).get("/api/v1/rankings/article?limit=0"), 400, "invalid-request", "limit");
        assertProblem(service.as(1).get("/api/v1/me/likes/article?limit=many"), 400, "invalid-request", "limit");

        assertProblem(service.as(1).get("/api/v1/me/likes/article?cursor=abc"), 400, "invalid-cursor", "cursor");
    }
}
