package dev.likes.api;

import static dev.likes.testkit.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.testkit.RabbitServer;
import dev.likes.testkit.Servers;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.amqp.AmqpRejectAndDontRequeueException;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** The listener in an application without Spring Boot's RabbitMQ support, on a real broker. */
class CountListenersTest {

    private final RabbitServer broker = Servers.shared().rabbit();
    private final String name = "app-" + UUID.randomUUID();
    private final String queue = name + ".like-counts.article";
    private final Listener listener = new Listener();

    static class Listener {
        final List<LikeCount> received = new CopyOnWriteArrayList<>();
        final AtomicInteger calls = new AtomicInteger();
        volatile RuntimeException failure;

        @OnLikeCounts("article")
        void update(List<LikeCount> counts) {
            calls.incrementAndGet();
            if (failure != null) {
                throw failure;
            }
            received.addAll(counts);
        }
    }

    static class TextListener {
        final List<TextLikeCount> received = new CopyOnWriteArrayList<>();

        @OnLikeCounts("article")
        void update(List<TextLikeCount> counts) {
            received.addAll(counts);
        }
    }

    static class Misdeclared {
        @OnLikeCounts("article")
        void update(List<String> counts) {}
    }

    @Test
    void entriesArriveExactlyWithTheirChangesAndUnknownFieldsAreIgnored() {
        try (var application = start(listener)) {
            broker.publish("article", List.of("""
                    [{"bizType":"article","bizId":"9007199254740993","likedTimes":7,"version":1798218000000123,"reaction":"wow"},
                     {"bizType":"comment","bizId":"1","likedTimes":1,"version":1},
                     {"bizType":"article","bizId":"2","likedTimes":0,"version":5,"userId":"9223372036854775807","liked":false,
                      "at":"2025-01-12T22:08:20.123Z","cause":"removal"}]"""));
            eventually(() -> assertThat(listener.received)
                    .containsExactly(
                            new LikeCount("article", 9007199254740993L, 7, 1798218000000123L, null),
                            new LikeCount(
                                    "article",
                                    2,
                                    0,
                                    5,
                                    new LikeCount.Change(
                                            Long.MAX_VALUE,
                                            false,
                                            Instant.parse("2025-01-12T22:08:20.123Z"),
                                            "removal"))));
            assertThat(application.getBeansOfType(LikeClient.class))
                    .as("a client, without its url")
                    .isEmpty();
        }
    }

    @Test
    void unreadableMessagesAreParkedAndTheGoodOnesAroundThemArrive() {
        List<String> bad = List.of(
                "not json",
                "{}",
                "null",
                "[null]",
                "[{\"bizType\":\"article\",\"bizId\":\"1\",\"version\":9}]",
                event(-1, 9));
        try (var application = start(listener)) {
            broker.publish(
                    "article",
                    Stream.of(List.of(event(1, 1)), bad, List.of(event(2, 2)))
                            .flatMap(List::stream)
                            .toList());
            eventually(() -> assertThat(listener.received)
                    .extracting(LikeCount::likedTimes)
                    .containsExactly(1L, 2L));
            eventually(() -> assertThat(broker.depth(queue + ".dead")).isEqualTo(bad.size()));
            assertThat(application.isRunning()).isTrue();
        }
    }

    @Test
    void aMessageWhoseMethodKeepsFailingOutlivesTheApplication() {
        listener.failure = new IllegalStateException("The database is down");
        try (var application = start(listener)) {
            broker.publish("article", List.of(event(1, 1)));
            eventually(() -> assertThat(listener.calls).hasValueGreaterThan(2));
            assertThat(application.isRunning()).isTrue();
        }
        listener.failure = null;
        try (var application = start(listener)) {
            eventually(() -> assertThat(listener.received).hasSize(1));
            assertThat(application.isRunning()).isTrue();
            assertThat(broker.depth(queue + ".dead")).isZero();
        }
    }

    @Test
    void aQuorumQueueParksNothingThroughManyRestartsWhileTheMethodFails() {
        listener.failure = new IllegalStateException("The database is down");
        try (var application = start(listener, "--likes.listener.queue-type=quorum")) {
            // The broker would refuse this for a queue of another type.
            broker.call(channel ->
                    channel.queueDeclare(queue + ".dead", true, false, false, Map.of("x-queue-type", "quorum")));
            var listeners = application.getBean(CountListeners.class);
            broker.publish("article", List.of(event(1, 1), event(2, 2), event(3, 3)));
            for (int restart = 0; restart < 35; restart++) {
                int before = listener.calls.get();
                eventually(() -> assertThat(listener.calls).hasValueGreaterThan(before));
                listeners.stop();
                listeners.start();
            }
            listener.failure = null;
            eventually(() ->
                    assertThat(listener.received).extracting(LikeCount::version).contains(1L, 2L, 3L));
            assertThat(broker.depth(queue + ".dead")).isZero();
        }
    }

    @Test
    void aStartWithOneArgumentReplaysParkedMessagesOnce() {
        listener.failure = new AmqpRejectAndDontRequeueException("Not yet");
        try (var application = start(listener)) {
            broker.publish("article", List.of(event(1, 1), "not json", event(2, 2)));
            eventually(() -> assertThat(broker.depth(queue + ".dead")).isEqualTo(3));
            assertThat(application.isRunning()).isTrue();
        }
        listener.failure = null;
        try (var application = start(listener, "--likes.listener.replay-parked=true")) {
            eventually(() ->
                    assertThat(listener.received).extracting(LikeCount::version).containsExactly(1L, 2L));
            eventually(() -> assertThat(broker.depth(queue + ".dead")).isEqualTo(1));
            assertThat(application.isRunning()).isTrue();
        }
    }

    @Test
    void aListenerForNumbersParksEachTextEntryAloneAndOneForTextGetsThemInAReplay() {
        try (var application = start(listener)) {
            broker.publish("article", List.of("""
                    [{"bizType":"article","bizId":"/posts/中文 1","likedTimes":1,"version":1,"counts":{"up":1}},
                     {"bizType":"article","bizId":"7","likedTimes":2,"version":2},
                     {"bizType":"article","bizId":"007","likedTimes":3,"version":3},
                     {"bizType":"article","bizId":"0","likedTimes":4,"version":4},
                     {"bizType":"article","bizId":"9223372036854775808","likedTimes":5,"version":5},
                     {"bizType":"page","bizId":"of another type","likedTimes":6,"version":6},
                     {"bizType":"article","bizId":"8","likedTimes":7,"version":7,"userId":"auth0|5f7c","liked":true,
                      "at":"2025-01-12T22:08:20.123Z","cause":"user"}]"""));
            eventually(() -> assertThat(broker.depth(queue + ".dead")).isEqualTo(5));
            assertThat(listener.received).containsExactly(new LikeCount("article", 7, 2, 2, null));
            var parked = broker.call(channel -> channel.basicGet(queue + ".dead", false));
            assertThat(parked.getProps().getHeaders().get("x-parked-reason").toString())
                    .contains("is text", "List<TextLikeCount>");
            assertThat(parked.getBody()).asString(UTF_8).contains("\"counts\":{\"up\":1}");
            assertThat(application.isRunning()).isTrue();
        }
        var text = new TextListener();
        try (var application = start(text, "--likes.listener.replay-parked=true")) {
            eventually(() -> assertThat(text.received)
                    .extracting(TextLikeCount::bizId)
                    .containsSubsequence("/posts/中文 1", "007", "0", "9223372036854775808", "8"));
            assertThat(text.received)
                    .extracting(TextLikeCount::change)
                    .contains(new TextLikeCount.Change(
                            "auth0|5f7c", true, Instant.parse("2025-01-12T22:08:20.123Z"), "user", null));
            assertThat(broker.depth(queue + ".dead")).isZero();
            assertThat(application.isRunning()).isTrue();
        }
    }

    @Test
    void reactionsReachAListenerForTextAndOneForNumbersSeesOnlyTheLikeAsAChange() {
        var text = new TextListener();
        try (var numbers = start(listener);
                var texts = start(text, "--spring.application.name=other-" + name)) {
            broker.publish("article", List.of("""
                    [{"bizType":"article","bizId":"7","likedTimes":0,"version":1,"counts":{"up":0,"down":1},
                      "userId":"9","liked":false,"at":"1970-01-01T00:00:00Z","cause":"user","reaction":"up"},
                     {"bizType":"article","bizId":"7","likedTimes":0,"version":2,"counts":{"up":0,"down":1},
                      "userId":"9","liked":true,"at":"1970-01-01T00:00:00Z","cause":"user","reaction":"down"}]"""));
            eventually(() -> assertThat(text.received)
                    .hasSize(2)
                    .endsWith(new TextLikeCount(
                            "article",
                            "7",
                            0,
                            2,
                            Map.of("up", 0L, "down", 1L),
                            new TextLikeCount.Change("9", true, Instant.EPOCH, "user", "down"))));
            eventually(() -> assertThat(listener.received)
                    .containsExactly(
                            new LikeCount("article", 7, 0, 1, new LikeCount.Change(9, false, Instant.EPOCH, "user")),
                            new LikeCount("article", 7, 0, 2, null)));
            assertThat(numbers.isRunning() && texts.isRunning()).isTrue();
        }
    }

    @Test
    void aListenerHearsTheExchangeThatItIsGivenAndNoOther() {
        try (var usual = start(new TextListener(), "--spring.application.name=usual-" + name);
                var application = start(listener, "--likes.listener.exchange=" + name)) {
            broker.publish("article", List.of(event(1, 1)));
            broker.call(channel -> {
                channel.basicPublish(
                        name, "article.times.changed", null, event(2, 2).getBytes(UTF_8));
                return channel.queueDeclarePassive(queue);
            });
            eventually(() ->
                    assertThat(listener.received).extracting(LikeCount::version).containsExactly(2L));
            assertThat(usual.isRunning() && application.isRunning()).isTrue();
        }
        assertThatThrownBy(() -> start(listener, "--likes.listener.exchange="))
                .hasStackTraceContaining("likes.rabbitmq.exchange");
    }

    @Test
    void theMethodCanParkABatch() {
        listener.failure = new AmqpRejectAndDontRequeueException("Never");
        try (var application = start(listener)) {
            broker.publish("article", List.of(event(1, 1)));
            eventually(() -> assertThat(broker.depth(queue + ".dead")).isEqualTo(1));
            assertThat(application.isRunning()).isTrue();
        }
    }

    @Test
    void anApplicationStartsWithTheBrokerDownAndDeclaresItsQueueLater() {
        broker.stop();
        try (var application = start(listener)) {
            broker.start();
            eventually(() -> {
                broker.call(channel -> channel.exchangeDeclare(RabbitServer.EXCHANGE, "topic", true));
                broker.publish("article", List.of(event(1, 1)));
                assertThat(listener.received).isNotEmpty();
            });
            assertThat(application.isRunning()).isTrue();
        } finally {
            broker.start();
        }
    }

    @Test
    void aMethodWithTheWrongParameterStopsStartUp() {
        assertThatThrownBy(() -> start(new Misdeclared())).hasStackTraceContaining("List<LikeCount>");
    }

    private ConfigurableApplicationContext start(Object bean, String... arguments) {
        return new SpringApplicationBuilder(LikeApiAutoConfiguration.class)
                .properties(new HashMap<String, Object>(broker.settings()))
                .properties("spring.application.name=" + name)
                .registerShutdownHook(false)
                .initializers(context -> context.getBeanFactory().registerSingleton("listener", bean))
                .run(arguments);
    }

    private static String event(long count, long version) {
        return "[{\"bizType\":\"article\",\"bizId\":\"1\",\"likedTimes\":" + count + ",\"version\":" + version + "}]";
    }
}
