package dev.likes.service.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Site;
import dev.likes.testkit.SqlDatabase;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SharedDatabaseTest {
    @AutoClose
    private final Site site = new Site();

    @Test
    void inADatabaseWithOtherTablesItNeedsNoBaselineWhichTidbCouldNotMake() {
        var database = (SqlDatabase) site.database();
        database.execute("CREATE TABLE articles (id INT PRIMARY KEY)");

        site.start().like("article", 1, 1);

        assertThat(database.query("SELECT DISTINCT type FROM like_schema_history"))
                .containsExactly(List.of("SQL"));
    }
}
