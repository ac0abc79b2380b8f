package dev.likes.service.admin.status;

import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Instance;
import dev.likes.testkit.Deployment;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class OperationsTest {

    /** A job gives its lease up when its future fails, so a refusal must not be thrown past that. */
    @Test
    void anOperationBeyondThoseThatMayWaitFailsLikeAnyOther() {
        try (Instance service = Instance.start(new Deployment().settings(Deployment.NO_BROKER))) {
            Operations operations = service.bean(Operations.class);
            var end = new CompletableFuture<Boolean>();
            var last = new AtomicReference<CompletableFuture<Boolean>>();
            try {
                until("an operation to be refused", () -> {
                    for (int i = 0; i < 100; i++) {
                        last.set(operations.start("wait", null, "items", progress -> end.join()));
                    }
                    return last.get().isDone();
                });
                assertThat(last.get())
                        .failsWithin(Duration.ZERO)
                        .withThrowableThat()
                        .withMessageContaining("at most 1000 long operations wait");
            } finally {
                end.complete(true);
            }
        }
    }
}
