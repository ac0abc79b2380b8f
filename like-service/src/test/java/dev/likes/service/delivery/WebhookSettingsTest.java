package dev.likes.service.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.likes.service.Instance;
import dev.likes.service.LogLines;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.testkit.Deployment;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.NestedExceptionUtils;

/** Each URL and secret here has the word {@link #HIDDEN}, which nothing may repeat. */
class WebhookSettingsTest {

    private static final String HIDDEN = "h1dden";
    private static final Map<String, String> GOOD = Map.of(
            "likes.types.article.access", "public",
            "likes.webhooks.shop.url", "http://127.0.0.1/" + HIDDEN,
            "likes.webhooks.shop.secret", "whsec_" + HIDDEN.repeat(6));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            url    | ''
            url    | 127.0.0.1/h1dden
            url    | ftp://127.0.0.1/h1dden
            url    | http:///h1dden
            url    | http://127.0.0.1/h1dden path
            url    | http://127.0.0.1:70000/h1dden
            url    | http://user:h1dden@127.0.0.1/
            secret | ''
            secret | h1ddenh1ddenh1ddenh1ddenh1ddenh1dden
            secret | whsec_h1dden
            secret | whsec_h1ddenh1ddenh1ddenh1ddenh1dden!?
            types  | article,undeclared
            """)
    void aWrongValueIsNamedAndNotRepeated(String setting, String value) {
        Map<String, String> settings = new HashMap<>(GOOD);
        settings.put("likes.webhooks.shop." + setting, value);

        assertThat(NestedExceptionUtils.getMostSpecificCause(catchThrowable(() -> bind(settings))))
                .hasMessageContaining("likes.webhooks.shop." + setting)
                .hasMessageNotContaining(HIDDEN);
    }

    @Test
    void printedSettingsHaveNeitherUrlNorSecret() {
        assertThat(bind(GOOD).toString()).contains("shop").doesNotContain(HIDDEN);
    }

    @ParameterizedTest
    @CsvSource({"url, ftp://127.0.0.1/h1dden", "secret, whsec_h1dden"})
    void aWrongValueStopsStartUpAndStaysOutOfTheLog(String setting, String value) {
        Map<String, String> settings = new Deployment().settings();
        settings.putAll(GOOD);
        settings.put("likes.webhooks.shop." + setting, value);

        try (var log = new LogLines()) {
            assertThatThrownBy(() -> Instance.start(settings).close());
            assertThat(log.matching("cannot start"))
                    .singleElement()
                    .asString()
                    .contains("likes.webhooks.shop." + setting);
            assertThat(log.matching(HIDDEN)).isEmpty();
        }
    }

    private static LikeSettings bind(Map<String, String> settings) {
        return new Binder(new MapConfigurationPropertySource(settings)).bindOrCreate("likes", LikeSettings.class);
    }
}
