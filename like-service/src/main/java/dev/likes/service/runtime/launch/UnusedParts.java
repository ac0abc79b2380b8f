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
 * Leaves out the engine that is not chosen, and Spring Boot's auto-configuration for each server and feature that is not in
 * use. So nothing connects to such a server, no other class has to ask which it is, and the start is shorter.
 */
public final class UnusedParts implements TypeFilter, AutoConfigurationImportFilter, EnvironmentAware {

    private static final List<String> NEVER_USED = List.of(
            // The error page would answer the server's own errors in another format than problem+json.
            "ErrorMvcAuto",
            // These add work to every request and call. The service measures those itself.
            "WebMvcObservation",
            "LettuceObservation",
            "MongoMetrics",
            // Readiness should ask through the connection that requests use.
            "Reactive",
            // These would search every bean for annotations that none has.
            "AopAuto",
            "ValidationAuto",
            "TransactionAuto",
            "PersistenceExceptionTranslation",
            // These come with the libraries.
            ".boot.data.autoconfigure.",
            "RepositoriesAuto",
            "TaskSchedulingAuto",
            "JdbcClientAuto",
            "DataSourceInitializationAuto",
            "Jackson2EndpointAuto",
            "SpringDocGroovy",
            "SpringDocPageable",
            "SpringDocSort");

    /** Parts of their classes' names. */
    private List<String> unused = List.of();

    @Override
    public void setEnvironment(Environment environment) {
        boolean broker = environment.getProperty("likes.rabbitmq.enabled", Boolean.class, true);
        unused = Stream.of(
                        NEVER_USED,
                        LikeSettings.Store.in(environment) == LikeSettings.Store.MONGODB
                                ? List.of(".boot.jdbc.", ".boot.flyway.", ".mybatisplus.")
                                : List.of(".boot.mongodb.", ".boot.data.mongodb."),
                        RedisSettings.isEnabledIn(environment)
                                ? List.of(".engine.direct.")
                                : List.of(".engine.cached.", ".service.redis.", ".boot.data.redis."),
                        broker ? List.<String>of() : List.of(".boot.rabbitmq."))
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
