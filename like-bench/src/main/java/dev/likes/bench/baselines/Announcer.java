package dev.likes.bench.baselines;

import dev.likes.testkit.RabbitServer;
import java.util.List;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Publishes counts as persistent messages, without waiting for the broker's confirmation. */
@Component
class Announcer {

    private static final JsonMapper JSON = new JsonMapper();

    private final RabbitTemplate rabbit;

    Announcer(RabbitTemplate rabbit) {
        this.rabbit = rabbit;
    }

    record Count(String bizId, long likedTimes) {}

    void announce(List<Count> counts) {
        rabbit.convertAndSend(RabbitServer.EXCHANGE, "baseline.times.changed", JSON.writeValueAsBytes(counts));
    }
}
