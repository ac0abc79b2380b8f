package dev.likes.service.delivery;

import static dev.likes.testkit.Waiting.eventually;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.LogLines;
import dev.likes.service.Site;
import dev.likes.service.store.Leases;
import dev.likes.service.store.Outbox;
import dev.likes.testkit.Ports;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@Behaviour
class RelayTest {
    @AutoClose
    private final Site site = new Site();

    @Test
    void whileAnotherInstanceHoldsTheLeaseNothingIsPublishedAndAfterItEverythingIs() {
        Instance service = site.start();
        Leases leases = service.bean(Leases.class);
        until("the lease", () -> leases.take(Outbox.BROKER, "another", Duration.ofHours(1)));
        service.like("article", 1, 1);
        service.flush();

        assertThat(service.bean(Relays.class).named(Outbox.BROKER).pass()).isFalse();
        assertThat(site.events.entries("article")).isEmpty();

        assertThat(leases.take(Outbox.BROKER, "another", Duration.ZERO))
                .as("its last renewal, before it dies")
                .isTrue();
        eventually(() -> assertThat(site.events.column("article")).containsEntry(1L, 1L));
    }

    @Test
    void aBrokerThatIsDownCostsOneLineHoweverOftenItIsTried() {
        try (var log = new LogLines()) {
            Instance service = site.start("spring.rabbitmq.port=" + Ports.free());
            service.like("article", 1, 1);
            service.flush();

            for (int i = 0; i < 5; i++) {
                assertThat(service.bean(Relays.class).named(Outbox.BROKER).pass())
                        .isFalse();
            }

            assertThat(log.matching("(?i)rabbit|amqp|ConnectionFactory|connection refused"))
                    .singleElement()
                    .asString()
                    .contains(Relays.BROKER_SILENT);
        }
    }
}
