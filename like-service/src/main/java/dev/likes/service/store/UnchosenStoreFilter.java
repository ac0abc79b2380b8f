package dev.likes.service.store;

import dev.likes.service.runtime.settings.LikeSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/** Drops Spring Boot's auto-configuration for the store that is not chosen, so it opens no connection and has no health check. */
class UnchosenStoreFilter implements AutoConfigurationImportFilter, EnvironmentAware {

    private static final List<String> SQL = List.of(".boot.jdbc.", ".boot.flyway.", ".mybatisplus.");
    private static final List<String> MONGODB = List.of(".boot.mongodb.", ".boot.data.mongodb.");

    private List<String> unchosen = MONGODB;

    @Override
    public void setEnvironment(Environment environment) {
        unchosen = LikeSettings.Store.in(environment) == LikeSettings.Store.MONGODB ? SQL : MONGODB;
    }

    @Override
    public boolean[] match(@Nullable String[] candidates, AutoConfigurationMetadata metadata) {
        boolean[] keep = new boolean[candidates.length];
        for (int i = 0; i < keep.length; i++) {
            String candidate = candidates[i];
            keep[i] = candidate == null || unchosen.stream().noneMatch(candidate::contains);
        }
        return keep;
    }
}
