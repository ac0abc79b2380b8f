package dev.likes.service.delivery;

import static dev.likes.service.delivery.Hooks.announce;
import static dev.likes.service.delivery.Hooks.awaitDepth;
import static dev.likes.service.delivery.Hooks.counts;
import static dev.likes.service.delivery.Hooks.destinations;
import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.NeedsServer;
import dev.likes.service.Site;
import dev.likes.service.store.Outbox;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.RabbitServer;
import dev.likes.testkit.Servers;
import dev.likes.testkit.WebhookReceiver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Which destinations a deployment has. */
class DestinationSettingsTest {

    @AutoClose
    private final WebhookReceiver receiver = new WebhookReceiver();

    @Behaviour
    @Test
    @NeedsServer
    void anInstanceThatWasNotToldOfAWebhookWritesItsMessagesUntilTheOperatorDropsIt() {
        try (var site = new Site()) {
            long item = Site.newId();
            Instance untold = site.start();
            Instance told = site.start(withWebhook());

            announce(untold, item, 1);
            eventually(() -> assertThat(counts(receiver, item))
                    .as("what the other instance relays")
                    .containsExactly(1L));

            told.close();
            announce(untold, item, 2);
            awaitDepth(untold, "shop", 1);
            assertThat(untold.operator().send("DELETE", "/admin/v1/outbox/shop").ok())
                    .hasToString("{\"dropped\":1}");
            announce(untold, item, 3);
            assertThat(destinations(untold)).containsExactly("rabbitmq");
            assertThat(untold.bean(Outbox.class).depth("shop").messages()).isZero();
            eventually(() ->
                    assertThat(counts(site.events.entries("article"), item)).containsExactly(1L, 2L, 3L));
        }
    }

    @Test
    void redisAndPostgreSqlAreEnoughAndABrokerThatIsOffIsNeverContacted() throws IOException {
        var deployment = new Deployment(Servers.shared().redis(), "postgresql");
        try (var noBroker = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            try (Instance service = Instance.start(deployment.settings(
                    withWebhook(Deployment.NO_BROKER, "spring.rabbitmq.port=" + noBroker.getLocalPort())))) {
                announce(service, 1, 1);
                deployment.redis().empty();
                eventually(() -> announce(service, 1, 2));

                eventually(() -> assertThat(counts(receiver, 1)).containsExactly(1L, 2L));
                assertThat(deployment.database().counts("article")).containsEntry(1L, 2L);
                assertThat(service.bean(Outbox.class).depth(Outbox.BROKER).messages())
                        .isZero();
                assertThat(destinations(service)).containsExactly("shop");
                eventually(() -> assertThat(service.problems()).isEmpty());
                assertThat(service.readiness().status()).isEqualTo(200);
                assertThat(service.metric("likes_store_up")).isEqualTo(1);
            }
            noBroker.setSoTimeout(1);
            assertThatThrownBy(noBroker::accept)
                    .as("nothing connected to the broker's port")
                    .isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void countsGoToTheExchangeThatIsSet() {
        String name = "likes-" + UUID.randomUUID();
        try (var site = new Site()) {
            Instance service = site.start("likes.rabbitmq.exchange=" + name);
            RabbitServer rabbit = site.deployment.rabbit();
            until("the service to declare it", () -> Hooks.retry(service, Outbox.BROKER));
            rabbit.call(channel -> {
                channel.queueDeclare(name, true, false, false, Map.of());
                return channel.queueBind(name, name, "article.times.changed");
            });

            announce(service, 42, 1);

            awaitDepth(service, Outbox.BROKER, 0);
            byte[] body = rabbit.call(channel -> channel.basicGet(name, true).getBody());
            assertThat(new String(body, UTF_8)).contains("\"bizId\":\"42\"");
            assertThat(site.events.messages()).as("the default exchange").isEmpty();
        }
    }

    private String[] withWebhook(String... others) {
        return Hooks.settings(Map.of("shop", receiver), others);
    }
}
