package dev.likes.service.runtime.launch;

import dev.likes.service.runtime.settings.LikeSettings;
import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** SQLite is for a site that runs no servers, so with it Redis and RabbitMQ are off unless they are switched on. */
class SqliteDefaults implements EnvironmentPostProcessor {

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        if (LikeSettings.Store.in(environment) == LikeSettings.Store.SQLITE) {
            environment
                    .getPropertySources()
                    .addLast(new MapPropertySource(
                            "SQLite's defaults",
                            Map.of("likes.redis.enabled", false, "likes.rabbitmq.enabled", false)));
        }
    }
}
