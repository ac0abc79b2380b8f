package dev.likes.e2e;

import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.CountEvents;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Http;
import dev.likes.testkit.LikeHttp;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A merge whose instance is killed midway. */
@Tag("long")
class KilledMergeTest {
    private static final int ITEMS = 6000;

    @Test
    void theServiceFinishesItWithOneLikeOnTheSharedItemAndAllOthersMoved() {
        var deployment = new Deployment();
        try (var events = new CountEvents(deployment.rabbit(), "#");
                Application instance = deployment.launch(Application.QUICK, "likes.auth.user-ids=text")) {
            var service = new LikeHttp(instance.url());
            service.importCsv(
                            "article",
                            LongStream.rangeClosed(1, ITEMS)
                                    .mapToObj(item -> item + ",visitor\n")
                                    .collect(joining("", "biz_id,user_id\n1,member\n", "")))
                    .ok();
            Supplier<Http.Reply> merge =
                    () -> service.service().sendJson("POST", "/api/v1/users/visitor/merge", "{\"into\":\"member\"}");

            var cutOff = CompletableFuture.supplyAsync(merge);
            until(
                    "the first likes to move",
                    () -> service.report().at("/operations/0/done").asLong(0) > 0);
            instance.kill();
            assertThat(cutOff).failsWithin(Duration.ofMinutes(1));
            assertThat(deployment.database().userNames().values()).contains("visitor");
            instance.start();

            until(
                    "the merge to be finished",
                    () -> !deployment.database().userNames().containsValue("visitor"));
            Map<Long, Long> ones = LongStream.rangeClosed(1, ITEMS).boxed().collect(toMap(item -> item, item -> 1L));
            Map<Long, String> users = deployment.database().userNames();
            assertThat(users.values()).containsExactly("member");
            assertThat(deployment.database().records("article").values())
                    .hasSize(ITEMS)
                    .containsOnly(users.keySet());
            assertThat(deployment.database().counts("article")).isEqualTo(ones);
            assertThat(service.counts("article", ones.keySet())).isEqualTo(ones);
            eventually(() -> assertThat(events.column("article")).isEqualTo(ones));
        }
    }
}
