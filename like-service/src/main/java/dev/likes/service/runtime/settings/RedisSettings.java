package dev.likes.service.runtime.settings;

import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** The settings under {@code likes.redis}. The connection's are Spring Boot's, under {@code spring.data.redis}. */
public record RedisSettings(@DefaultValue("true") boolean enabled) {

    /** For what runs before the settings are bound. */
    public static boolean isEnabledIn(Environment environment) {
        return environment.getProperty("likes.redis.enabled", Boolean.class, true);
    }

    /** For a part outside the engine that asks Redis itself. */
    public static final class Enabled implements Condition {

        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata part) {
            return isEnabledIn(context.getEnvironment());
        }
    }
}
