package dev.likes.service.admin;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Http;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Behaviour
class VerifyTest {

    @AutoClose
    private final Site site = new Site();

    @Test
    void damageIsFoundAndThenMended() {
        Instance service = site.start("likes.types.article.partitions=2");
        LongStream.rangeClosed(1, 4).forEach(item -> service.likeAll("article", item, 1, 3));
        service.likeAll("article", 5, 1, 600);
        service.flush();
        assertThat(verify(service, "").toString())
                .isEqualTo("{\"items\":5,\"mismatches\":0,\"mismatchedItems\":0,\"repaired\":false,\"examples\":[]}");

        site.database().setCount("article", 1, 99);
        site.database().deleteRecord("article", 2, 2);
        site.database().insertRecords("article", 6, LongStream.of(1));
        site.keys("*:p:5:3").forEach(page -> site.redis().holderOf(page).call(redis -> redis.srem(page, "1")));
        List<String> damage = Stream.of(
                        "stored-count 1",
                        "cached-count 1",
                        "stored-count 2",
                        "cached-page 2",
                        "cached-page 5",
                        "stored-count 6")
                .filter(finding -> site.hasRedis() || finding.startsWith("stored"))
                .toList();
        // The cache is compared only for items whose last use is in the past.
        eventually(() -> assertThat(verify(service, "").toString())
                .contains(
                        site.hasRedis()
                                ? "\"mismatches\":6,\"mismatchedItems\":4"
                                : "\"mismatches\":3,\"mismatchedItems\":3"));
        for (String query : List.of("", "?repair=true")) {
            assertThat(verify(service, query).get("examples"))
                    .extracting(example -> example.get("kind").stringValue() + " "
                            + example.get("bizId").stringValue())
                    .containsExactlyInAnyOrderElementsOf(damage);
        }
        site.assertEverywhere(service, "article", Map.of(1L, 3L, 2L, 2L, 3L, 3L, 5L, 600L, 6L, 1L));
        assertThat(service.status("article", 5, 1).liked()).isTrue();
        assertThat(service.status("article", 2, 2).liked()).isFalse();
        assertThat(verify(service, "").get("mismatches").longValue()).isZero();

        site.database().setCount("article", 1, 99);
        Http.Reply asAForm = service.operator()
                .with("Content-Type", "application/x-www-form-urlencoded")
                .send("POST", "/admin/v1/verify/article", HttpRequest.BodyPublishers.ofString("repair=true"));
        assertProblem(asAForm, 400, "invalid-request", "repair=true", "query");
    }

    @Test
    void aHealthyServiceUnderLoadHasNothingToReport() {
        Instance service =
                site.start("likes.flush.interval=100ms", "likes.cache.idle=100ms", "likes.cache.max-items=150");
        var rounds = new AtomicInteger();
        var load = CompletableFuture.runAsync(() -> inParallel(8, 8, seed -> {
            var random = new Random(seed);
            for (int i = 0; i < 700 || rounds.get() < 2; i++) {
                service.trySet(
                                "article",
                                1 + (long) (Math.pow(random.nextDouble(), 4) * 300),
                                1L + random.nextInt(2000),
                                random.nextInt(4) > 0)
                        .ok();
            }
            return seed;
        }));
        for (; !load.isDone(); rounds.incrementAndGet()) {
            assertThat(verify(service, "?repair=true").get("examples")).isEmpty();
        }
        load.join();

        assertThat(service.report("article").get("recoveries").longValue()).isEqualTo(site.hasRedis() ? 1 : 0);
    }

    private static JsonNode verify(Instance service, String query) {
        return service.operator().post("/admin/v1/verify/article" + query).ok();
    }
}
