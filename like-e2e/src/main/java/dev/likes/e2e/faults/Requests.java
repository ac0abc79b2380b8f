package dev.likes.e2e.faults;

import dev.likes.testkit.Http;
import dev.likes.testkit.Waiting;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Sends requests while servers fail. The only refusal that the run accepts is a 503. */
record Requests(Findings findings) {

    private static final Duration AFTER_REFUSAL = Duration.ofMillis(100);

    /** The body of a 200, or null if the outcome is unknown. */
    @Nullable
    JsonNode send(Supplier<Http.Reply> request) {
        long start = System.nanoTime();
        try {
            Http.Reply reply = request.get();
            if (reply.status() == 200) {
                return reply.json();
            }
            if (reply.status() != 503) {
                findings.broke(
                        "API: a reply was neither 200 nor 503",
                        reply.response().request() + " " + reply.status() + " " + reply.text());
            }
            findings.slowestRefusalMillis.accumulate(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        } catch (UncheckedIOException instanceIsDown) {
            // As unknown as after a 503.
        }
        findings.refused.increment();
        Waiting.pause(AFTER_REFUSAL);
        return null;
    }
}
