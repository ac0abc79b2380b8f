package dev.likes.service.feeds.rankings;

import static dev.likes.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.service.Site;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Behaviour
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DamagedTrendsTest {

    @AutoClose
    private final Site site = new Site();

    private final Instance service = site.start("likes.types.article.ranking-windows=24h");

    @ParameterizedTest
    @CsvSource({"likes, 0", "likes, 99", "oldest, 9999999"})
    void aTrendThatWasChangedByHandIsFoundAndMended(String field, long value) {
        eventually(() ->
                service.anonymous().get("/api/v1/rankings/article?window=24h").ok());
        long item = Site.newNumber();
        service.likeAll("article", item, 1, 3);
        service.flush();
        site.database().setInTrends("article", item, field, value);

        assertThat(verify("?repair=true").at("/examples/0/kind").stringValue()).isEqualTo("stored-trend");
        assertThat(verify("").get("mismatches").longValue()).isZero();
        eventually(() -> assertThat(service.anonymous()
                        .get("/api/v1/rankings/article?window=24h")
                        .text())
                .contains("{\"bizId\":\"" + item + "\",\"count\":3}"));
    }

    private JsonNode verify(String query) {
        return service.operator().post("/admin/v1/verify/article" + query).ok();
    }
}
