package dev.likes.service.ledger;

import dev.likes.service.delivery.MessageBodies;
import dev.likes.service.model.Id;
import dev.likes.service.store.Outbox;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes an erased user out of the messages that still wait. Only the entries that announce the erasure go on naming them. */
@Component
public class Anonymizer {

    private final Outbox outbox;

    Anonymizer(Outbox outbox) {
        this.outbox = outbox;
    }

    /** The user's other entries stay as plain counts, so that no version goes missing. */
    public void forget(Id user) {
        outbox.edit(":" + MessageBodies.JSON.writeValueAsString(user.text()), body -> {
            JsonNode entries = MessageBodies.JSON.readTree(body);
            for (JsonNode entry : entries) {
                if (entry.path("userId").asString("").equals(user.text())
                        && !entry.path("cause").asString("").equals("removal")) {
                    ((ObjectNode) entry).remove(CountEntry.OF_A_CHANGE);
                } else if (entry.path("owner").asString("").equals(user.text())) {
                    ((ObjectNode) entry).remove("owner");
                }
            }
            return MessageBodies.JSON.writeValueAsString(entries);
        });
    }
}
