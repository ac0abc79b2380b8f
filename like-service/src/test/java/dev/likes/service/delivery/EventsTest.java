package dev.likes.service.delivery;

import static dev.likes.service.Site.assertProblem;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.inParallel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class EventsTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start(
            "likes.types.comment.durability=write-through",
            "likes.types.comment.events=per-change",
            "likes.types.answer.events=per-change",
            "likes.types.post.partitions=3",
            "likes.types.quiet.events=none");

    @ParameterizedTest
    @ValueSource(strings = {"comment", "answer"})
    void perChangeGivesAnEntryForEachLikeAndUnlike(String type) {
        long item = Site.newId();
        Instant start = Instant.now().minusSeconds(5);
        service.like(type, item, 7);
        service.like(type, item, 7);
        service.unlike(type, item, 7);
        service.like(type, item, 7);
        service.flush();

        eventually(() -> assertThat(entries(type, item))
                .extracting(
                        entry -> entry.get("likedTimes").longValue(),
                        entry -> entry.get("liked").booleanValue())
                .containsExactly(tuple(1L, true), tuple(0L, false), tuple(1L, true)));
        assertThat(entries(type, item).stream()
                        .map(entry -> entry.get("version").longValue())
                        .toList())
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(entries(type, item)).allSatisfy(entry -> {
            assertThat(entry.get("userId").stringValue()).isEqualTo("7");
            assertThat(entry.get("cause").stringValue()).isEqualTo("user");
            assertThat(Instant.parse(entry.get("at").stringValue())).isAfter(start);
        });
    }

    @Test
    void aWriteThroughLikeIsStoredBeforeItIsAcknowledged() {
        long item = Site.newId();
        service.likeAll("comment", item, 1, 200);
        site.redis().empty();
        assertThat(site.database().records("comment").get(item)).hasSize(200);
        eventually(() -> assertThat(entries("comment", item).stream()
                        .map(entry -> entry.get("likedTimes").longValue()))
                .as("the entries, in order of arrival")
                .containsExactlyElementsOf(
                        LongStream.rangeClosed(1, 200).boxed().toList()));
    }

    @Test
    void republishAnnouncesEveryStoredCountZerosIncludedUnderHigherVersions() {
        List<Long> items = Site.newIds(700);
        inParallel(items.size(), 8, i -> service.like("post", items.get(i), 1));
        service.flush();
        service.unlike("post", items.get(0), 1);
        site.assertEverywhere(service, "post", items.get(0), 0);
        eventually(() -> assertThat(site.events.entries("post")).hasSize(701));

        assertThat(service.operator().post("/admin/v1/republish/post").text()).startsWith("{\"items\":700,");
        eventually(() -> assertThat(site.events.entries("post")).hasSize(1401));
        assertThat(entries("post", items.get(0)))
                .extracting(entry -> entry.get("likedTimes").longValue())
                .containsExactly(1L, 0L, 0L);
        assertThat(entries("post", items.get(0)).stream()
                        .map(entry -> entry.get("version").longValue())
                        .toList())
                .isSorted()
                .doesNotHaveDuplicates();
        assertProblem(
                service.operator().post("/admin/v1/republish/quiet"), 400, "events-off", "likes.types.quiet.events");
    }

    @Test
    void withEventsOffNoBrokerIsNeeded() throws IOException {
        try (var noBroker = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var silent = new Site()) {
            Instance alone = silent.start(
                    "likes.types.article.events=none",
                    "likes.types.comment.events=none",
                    "spring.rabbitmq.port=" + noBroker.getLocalPort());
            alone.like("article", 1, 1);
            alone.flush();
            assertThat(silent.database().counts("article")).containsEntry(1L, 1L);
            assertThat(alone.report().at("/outbox/depth").longValue()).isZero();
            alone.close();
            noBroker.setSoTimeout(1);
            assertThatThrownBy(noBroker::accept)
                    .as("nothing connected to the broker's port")
                    .isInstanceOf(SocketTimeoutException.class);
        }
    }

    private List<JsonNode> entries(String type, long item) {
        return site.events.entries(type).stream()
                .filter(entry -> entry.get("bizId").asLong() == item)
                .toList();
    }
}
