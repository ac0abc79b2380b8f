package dev.likes.service.runtime.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.model.BizType;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.settings.TypeSettings;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class LikesVariablesTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "LIKES_TYPES_ORDER_ACESS",
                "LIKES_WEBHOOKS_SHOP_TYPE",
                "LIKES_TYPES_COURSE_NOTE_EVENTS",
                "LIKES_TYPE_ORDER_ACCESS",
                "LIKES_TYPES_ORDER",
                "LIKES_"
            })
    void aVariableThatNamesNoSettingIsRefusedByName(String variable) {
        assertThatThrownBy(() -> settings(Map.of(), Map.of(variable, "s3cret")))
                .hasMessageContaining(variable)
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void aVariableSetsADeclaredTypeWithoutMakingASecond() {
        LikeSettings settings = settings(
                Map.of(
                        "likes.types.QA.events",
                        "none",
                        "likes.types.blog-post.partitions",
                        "2",
                        "likes.types.course_note.partitions",
                        "3"),
                Map.of(
                        "LIKES_TYPES_QA_EVENTS", "per-change",
                        "LIKES_TYPES_BLOG_POST_ACCESS", "services",
                        "LIKES_TYPES_BLOGPOST_PUBLIC_LIKERS", "true",
                        "LIKES_TYPES_COURSE_NOTE_RANKINGWINDOWS", "24h,7d",
                        "LIKES_TYPES_ORDER_REACTIONS_0", "up",
                        "LIKES_TYPES_ORDER_REACTIONS_1_", "down"));

        assertThat(settings.types()).containsOnlyKeys("QA", "blog-post", "course_note", "order");
        assertThat(settings.types().get("QA").events()).isEqualTo(BizType.Events.PER_CHANGE);
        assertThat(settings.types().get("blog-post"))
                .extracting(TypeSettings::partitions, TypeSettings::access, TypeSettings::publicLikers)
                .containsExactly(2, BizType.Access.SERVICES, true);
        assertThat(settings.types().get("course_note").rankingWindows()).hasSize(2);
        assertThat(settings.types().get("order").reactions()).containsExactly("up", "down");
    }

    @Test
    void kubernetesLinksPlaceholdersAndOtherProgramsVariablesStopNothing() {
        LikeSettings settings = settings(
                Map.of("likes.cache.key-prefix", "${LIKES_TEAM:none}-${LIKES_DB_SERVICE_HOST}"),
                Map.of(
                        "LIKES_WEBHOOKS_PORT", "tcp://10.0.0.1:80",
                        "LIKES_XXL_JOB_PORT", "tcp://10.0.0.1:80",
                        "LIKES_WEBHOOKS_PORT_80_TCP_ADDR", "10.0.0.1",
                        "LIKES_STORE_SERVICE_PORT_HTTP", "80",
                        "LIKES_DB_SERVICE_HOST", "10.0.0.1",
                        "LIKES_TEAM", "blue",
                        "LIKES_URL", "http://likes",
                        "LIKES_CLIENT_TOKEN", "token"));

        assertThat(settings.webhooks()).isEmpty();
        assertThat(settings.xxlJob().port()).isEqualTo(9999);
        assertThat(settings.cache().keyPrefix()).isEqualTo("blue-10.0.0.1");
    }

    private static LikeSettings settings(Map<String, Object> file, Map<String, Object> variables) {
        var environment = new AbstractEnvironment() {};
        environment
                .getPropertySources()
                .addLast(new SystemEnvironmentPropertySource(
                        StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, variables));
        environment.getPropertySources().addLast(new MapPropertySource("file", file));
        ConfigurationPropertySources.attach(environment);
        new LikesVariables().postProcessEnvironment(environment, new SpringApplication());
        return Binder.get(environment).bindOrCreate("likes", LikeSettings.class);
    }
}
