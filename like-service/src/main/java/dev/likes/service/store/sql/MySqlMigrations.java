package dev.likes.service.store.sql;

import org.flywaydb.core.Flyway;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Applies the migrations. In a database that has other tables, Flyway would create its history table with
 * {@code CREATE TABLE … AS SELECT}, which TiDB lacks. So on a first start this creates that table.
 */
final class MySqlMigrations implements FlywayMigrationStrategy {
    private static final String HISTORY = """
            CREATE TABLE IF NOT EXISTS `%s` (
                installed_rank INT NOT NULL PRIMARY KEY,
                version VARCHAR(50),
                description VARCHAR(200) NOT NULL,
                type VARCHAR(20) NOT NULL,
                script VARCHAR(1000) NOT NULL,
                checksum INT,
                installed_by VARCHAR(100) NOT NULL,
                installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
                execution_time INT NOT NULL,
                success BOOL NOT NULL)""";

    @Override
    public void migrate(Flyway flyway) {
        if (flyway.info().applied().length == 0) {
            new JdbcTemplate(flyway.getConfiguration().getDataSource())
                    .execute(HISTORY.formatted(flyway.getConfiguration().getTable()));
        }
        flyway.migrate();
    }
}
