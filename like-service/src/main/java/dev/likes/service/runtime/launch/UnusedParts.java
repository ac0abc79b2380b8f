package dev.likes.service.runtime.launch;

import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.settings.RedisSettings;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.core.type.classreading.MetadataReaderFactory;
import org.springframework.core.type.filter.TypeFilter;

/**
 * Leaves out the engine that is not chosen, and Spring Boot's auto-configuration for each server that is not in use. So
 * nothing connects to such a server, and no other class has to ask which it is.
 */
public final class UnusedParts implements TypeFilter, AutoConfigurationImportFilter, EnvironmentAware {

    /** Parts of the names of their packages. */
    private List<String> unused = List.of();

    @Override
    public void setEnvironment(Environment environment) {
        boolean broker = environment.getProperty("likes.rabbitmq.enabled", Boolean.class, true);
        unused = Stream.of(
                        LikeSettings.Store.in(environment) == LikeSettings.Store.MONGODB
                                ? List.of(".boot.jdbc.", ".boot.flyway.", ".mybatisplus.")
                                : List.of(".boot.mongodb.", ".boot.data.mongodb."),
                        RedisSettings.isEnabledIn(environment)
                                ? List.of(".engine.direct.")
                                : List.of(".engine.cached.", ".service.redis.", ".boot.data.redis."),
                        broker ? List.<String>of() : List.of(".boot.amqp."))
                .flatMap(List::stream)
                .toList();
    }

    /** Whether to leave out one of the service's own classes. */
    @Override
    public boolean match(MetadataReader candidate, MetadataReaderFactory readers) {
        return isUnused(candidate.getClassMetadata().getClassName());
    }

    /** Which of Spring Boot's to keep. */
    @Override
    public boolean[] match(@Nullable String[] candidates, AutoConfigurationMetadata metadata) {
        boolean[] keep = new boolean[candidates.length];
        for (int i = 0; i < keep.length; i++) {
            String candidate = candidates[i];
            keep[i] = candidate == null || !isUnused(candidate);
        }
        return keep;
    }

    private boolean isUnused(String className) {
        return unused.stream().anyMatch(className::contains);
    }
}
