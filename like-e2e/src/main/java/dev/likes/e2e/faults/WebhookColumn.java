package dev.likes.e2e.faults;

import dev.likes.testkit.WebhookReceiver;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * The counts that the webhook's receiver has confirmed. It drops repeats by their id, and applies the rest as they come,
 * without the version check. So it also shows that they come in order.
 */
final class WebhookColumn {

    private final WebhookReceiver receiver;
    private final Findings findings;
    private final Map<String, Integer> hashesOfBodies = new HashMap<>();
    private final Map<String, Map<Long, JsonNode>> newestByType = new HashMap<>();

    WebhookColumn(WebhookReceiver receiver, Findings findings) {
        this.receiver = receiver;
        this.findings = findings;
    }

    /** Checks and applies what has come since the last call. */
    void catchUp() {
        for (WebhookReceiver.Post post : receiver.takePosts()) {
            if (!post.signed()) {
                findings.broke("Webhooks: a signature was wrong", post.id());
            }
            if (post.confirmed()) {
                Integer earlier = hashesOfBodies.put(post.id(), post.body().hashCode());
                if (earlier == null) {
                    post.entries().forEach(this::apply);
                } else if (earlier != post.body().hashCode()) {
                    findings.broke("Webhooks: two messages had one id", post.id());
                }
            }
        }
    }

    int messages() {
        return hashesOfBodies.size();
    }

    Map<Long, Long> counts(String type, String reaction) {
        Map<Long, Long> counts = new HashMap<>();
        newestByType
                .getOrDefault(type, Map.of())
                .forEach((item, entry) -> counts.put(item, Reactions.countInEvent(entry, reaction)));
        return counts;
    }

    private void apply(JsonNode entry) {
        String type = entry.get("bizType").stringValue();
        JsonNode last = newestByType
                .computeIfAbsent(type, unseen -> new HashMap<>())
                .put(Spelling.numberIn(type, entry.get("bizId").stringValue()), entry);
        if (last != null
                && last.get("version").longValue() >= entry.get("version").longValue()) {
            findings.broke("Webhooks: an item's counts came out of order", entry + " after " + last);
        }
        // Each entry of a single change moves the count by one, so a lost message leaves a gap.
        long before = last == null ? 0 : last.get("likedTimes").longValue();
        if (entry.has("liked")
                && entry.get("likedTimes").longValue()
                        != before + (entry.get("liked").booleanValue() ? 1 : -1)) {
            findings.broke("Webhooks: a change was left out", entry + " after " + last);
        }
    }
}
