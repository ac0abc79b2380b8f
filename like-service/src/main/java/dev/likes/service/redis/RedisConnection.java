package dev.likes.service.redis;

import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Deadline;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.springframework.context.SmartLifecycle;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.stereotype.Component;

/**
 * The one connection that all calls share. It is made in the background, as Spring would have every caller wait its turn at
 * a server that hangs, and then send what has long been refused.
 */
@Component
class RedisConnection implements SmartLifecycle {

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(100);
    private static final Duration BETWEEN_RESETS = Duration.ofSeconds(10);

    private final LettuceConnectionFactory factory;
    private final Executor connector = Background.pool("redis-connect", 1);
    private volatile CompletableFuture<RedisClusterAsyncCommands<byte[], byte[]>> commands = new CompletableFuture<>();
    private volatile RuntimeException lastFailure = new IllegalStateException("It has not accepted a connection yet");
    private volatile boolean running;
    private Deadline nextReset = Deadline.in(Duration.ZERO);

    RedisConnection(LettuceConnectionFactory factory) {
        this.factory = factory;
    }

    /** While there is no connection, it soon throws why the last try failed. */
    RedisClusterAsyncCommands<byte[], byte[]> commands() {
        var current = commands;
        if (!current.isDone()) {
            Deadline.in(Deadline.TO_START).awaitEnd(current);
        }
        if (!current.isDone()) {
            throw lastFailure;
        }
        return current.join();
    }

    Duration timeout() {
        return factory.getClientConfiguration().getCommandTimeout();
    }

    /**
     * Follows a failover behind one address, such as a DNS name or a Kubernetes Service. Lettuce would stay with a master that
     * was demoted, or whose host has vanished. Sentinel and Cluster tell it themselves.
     */
    synchronized void suspectWrongServer() {
        if (!factory.isClusterAware() && !factory.isRedisSentinelAware() && nextReset.passed() && commands.isDone()) {
            nextReset = Deadline.in(BETWEEN_RESETS);
            commands = new CompletableFuture<>();
            connector.execute(() -> {
                factory.resetConnection();
                keepTrying();
            });
        }
    }

    @Override
    public void start() {
        running = true;
        if (!connect()) {
            connector.execute(this::keepTrying);
        }
    }

    @Override
    public void stop() {
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Just after the factory. */
    @Override
    public int getPhase() {
        return factory.getPhase() + 1;
    }

    private void keepTrying() {
        while (running && !connect()) {
            Background.pause(BETWEEN_TRIES);
        }
    }

    @SuppressWarnings("unchecked") // Spring's connections are of bytes
    private boolean connect() {
        try (var spring = factory.getConnection()) {
            return commands.complete((RedisClusterAsyncCommands<byte[], byte[]>) spring.getNativeConnection());
        } catch (RuntimeException failure) {
            lastFailure = failure;
            return false;
        }
    }
}
