package dev.likes.service.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.Servers;
import dev.likes.testkit.SqlDatabase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedDatabaseTest {

    /** TiDB, which speaks MySQL, could not make Flyway's baseline. */
    @ParameterizedTest
    @CsvSource({"mysql, SQL", "postgresql, BASELINE SQL"})
    void itStartsInADatabaseWithOtherTablesAndOnMySqlNeedsNoBaseline(String store, String kindsOfMigration) {
        try (var site = new Site(new Deployment(Servers.shared().redis(), store))) {
            var database = (SqlDatabase) site.database();
            database.execute("CREATE TABLE articles (id INT PRIMARY KEY)");

            site.start().like("article", 1, 1);

            assertThat(database.query("SELECT DISTINCT type FROM like_schema_history"))
                    .flatMap(row -> row)
                    .containsExactlyInAnyOrder(kindsOfMigration.split(" "));
        }
    }
}
