package dev.likes.service.feeds.live;

import static dev.likes.testkit.Waiting.until;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.service.engine.Engine;
import dev.likes.service.engine.Items;
import dev.likes.service.model.Audience;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.Rules;
import dev.likes.service.model.Status;
import dev.likes.service.model.failure.FailureLog;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class WatchTest {

    private static final long WARM = 1;
    private static final long COLD = 2;

    private final BizType type = new BizType(
            1,
            "post",
            1,
            BizType.Durability.AUTO,
            BizType.Events.NONE,
            "",
            Rules.SERVICES_ONLY,
            IdKind.NUMBER,
            Reactions.NONE);
    private final List<String> events = new ArrayList<>();
    private long likes;

    @Test
    void aWarmItemsEventDoesNotWaitForAReadThatNeedsTheStore() {
        var watch = new Watch(
                engineWhoseStoreHangs(),
                new Items(engineWhoseStoreHangs(), new SimpleMeterRegistry()),
                Runnable::run,
                new FailureLog(LoggerFactory.getLogger(WatchTest.class), "Watching"));
        watch.add(streamOf(WARM));
        watch.add(streamOf(COLD));
        watch.tick(type);

        likes = 7;
        until("the event", () -> {
            watch.tick(type);
            return events.toString().contains("{\"bizId\":\"1\",\"count\":7}");
        });
    }

    /** Only the warm item moves, and a read that names the cold one never ends. */
    private Engine engineWhoseStoreHangs() {
        return (Engine) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Engine.class}, (engine, method, arguments) -> {
                    if (method.getName().equals("moved")) {
                        return CompletableFuture.completedFuture(Optional.of(likes == 0 ? Set.of() : Set.of(WARM)));
                    }
                    return arguments[1].equals(List.of(new LikeKey(WARM, LikeKey.NO_USER)))
                            ? CompletableFuture.completedFuture(
                                    List.of(new Status(new long[] {likes}, 0, ItemRule.NONE)))
                            : new CompletableFuture<>();
                });
    }

    private EventStream streamOf(long item) {
        var outlet = new Outlet() {
            @Override
            public void write(byte[] bytes) {
                events.add(new String(bytes, UTF_8));
            }

            @Override
            public boolean isDrained() {
                return true;
            }

            @Override
            public CompletableFuture<?> closed() {
                return new CompletableFuture<>();
            }

            @Override
            public void close() {}
        };
        return new EventStream(
                outlet, List.of(Id.of(item)), Audience.PUBLIC, List.of(new Events.Counts("{}", "{}", false)));
    }
}
