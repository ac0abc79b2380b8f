package dev.likes.service.runtime.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Instance;
import dev.likes.testkit.Deployment;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class SettingsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            types.article.durability=sometimes             | likes.types.article.durability
            types.article.partitions=0                     | likes.types.article.partitions
            types.article.partitons=2                      | likes.types.article.partitons
            types.article.routing-key=a.#                  | likes.types.article.routing-key
            types.9lives.events=none                       | likes.types.9lives
            store=oracle                                   | likes.store
            flush.interval=60                              | likes.flush.interval
            flush.interval=soon                            | likes.flush.interval
            backlog.hard-limit=5                           | likes.backlog.hard-limit
            cache.key-prefix=a{b}                          | likes.cache.key-prefix
            cache.max-items=0                              | likes.cache.max-items
            cache.local-size=64                            | likes.cache.local-size
            auth.service-tokens=short                      | likes.auth.service-tokens
            auth.admin-token=${UNSET_ADMIN_TOKEN}          | likes.auth.admin-token
            auth.jwt.secret=only-twenty-characters         | likes.auth.jwt.secret
            auth.jwt.jwk-set-uri=https://login.example/k   | likes.auth.jwt.issuer
            auth.gateway-token=0123456789abcdef auth.service-tokens=0123456789abcdef | likes.auth.gateway-token
            xxl-job.admin-addresses=http://127.0.0.1:1     | likes.xxl-job.access-token
            xxl-job.admin-addresses=http://127.0.0.1:1 xxl-job.access-token=default_token | likes.xxl-job.access-token
            cors.allowed-origins=example.com               | likes.cors.allowed-origins
            types.page.visitors=true                       | likes.auth.user-ids=text
            types.page.visitors=true types.page.access=services auth.user-ids=text | likes.types.page.visitors
            types.page.id-pattern=/posts/.+                | likes.types.page.id-pattern
            types.page.id-pattern=(?=a)b types.page.ids=text | likes.types.page.id-pattern
            auth.visitor-secret=short                      | likes.auth.visitor-secret
            rate-limit.writes-per-minute=-1                | likes.rate-limit.writes-per-minute
            """)
    void aWrongSettingIsNamed(String settings, String name) {
        var source = new MapConfigurationPropertySource();
        for (String setting : settings.split(" ", -1)) {
            source.put("likes." + setting.split("=", 2)[0], setting.split("=", 2)[1]);
        }
        assertThatThrownBy(() -> new Binder(source)
                        .bind(
                                "likes",
                                Bindable.of(LikeSettings.class),
                                new NoUnboundElementsBindHandler(BindHandler.DEFAULT)))
                .hasStackTraceContaining(name);
    }

    @Test
    void aMisspelledSettingStopsStartUp() {
        assertThatThrownBy(() -> Instance.start(new Deployment().settings("likes.flush.intervall=5s")))
                .hasStackTraceContaining("likes.flush.intervall");
    }

    @Test
    void theDocsNameEverySetting() throws IOException {
        String docs = Files.readString(Path.of(System.getProperty("likes.root"), "docs", "settings.md"));
        assertThat(names("likes", LikeSettings.class))
                .hasSizeGreaterThan(25)
                .allSatisfy(name -> assertThat(docs).contains("`" + name + "`"));
    }

    private static List<String> names(String prefix, Class<?> group) {
        return Stream.of(group.getRecordComponents())
                .flatMap(setting -> {
                    String name = prefix + "."
                            + setting.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
                    if (setting.getType() == Map.class) {
                        var map = (ParameterizedType) setting.getGenericType();
                        return names(name + ".<name>", (Class<?>) map.getActualTypeArguments()[1]).stream();
                    }
                    return setting.getType().isRecord() ? names(name, setting.getType()).stream() : Stream.of(name);
                })
                .toList();
    }
}
