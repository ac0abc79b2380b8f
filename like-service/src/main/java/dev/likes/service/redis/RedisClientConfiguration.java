package dev.likes.service.redis;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.ReadFrom;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.resource.Delay;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.data.redis.autoconfigure.LettuceClientConfigurationBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.LettuceClientOptionsBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Makes Lettuce fail fast, never repeat a command, and follow a failover. */
@Configuration(proxyBeanMethods = false)
class RedisClientConfiguration {

    private static final Duration TOPOLOGY_REFRESH = Duration.ofSeconds(3);

    @Bean
    LettuceClientOptionsBuilderCustomizer failFast() {
        return options -> {
            // True means "drop": a like that was replayed after a reconnect could land after a later unlike.
            options.replayFilter(command -> true)
                    .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS);
            if (options instanceof ClusterClientOptions.Builder cluster) {
                cluster.topologyRefreshOptions(ClusterTopologyRefreshOptions.builder()
                        .enablePeriodicRefresh(TOPOLOGY_REFRESH)
                        .adaptiveRefreshTriggersTimeout(TOPOLOGY_REFRESH)
                        .build());
            }
        };
    }

    /** The default back-off grows to 30 s, which would outlast the outage. */
    @Bean
    ClientResourcesBuilderCustomizer reconnectSoon() {
        return resources -> resources.reconnectDelay(
                Delay.exponential(Duration.ZERO, Duration.ofMillis(500), 2, TimeUnit.MILLISECONDS));
    }

    /** Only with a read preference does Lettuce listen to the sentinels, and so leave a master that hangs. */
    @Bean
    LettuceClientConfigurationBuilderCustomizer followSentinels(DataRedisProperties redis) {
        return client -> {
            if (redis.getSentinel() != null) {
                client.readFrom(ReadFrom.UPSTREAM);
            }
        };
    }
}
