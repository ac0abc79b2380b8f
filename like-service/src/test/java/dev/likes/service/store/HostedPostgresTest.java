package dev.likes.service.store;

import static dev.likes.testkit.Waiting.inParallel;
import static dev.likes.testkit.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.likes.service.Instance;
import dev.likes.service.Site;
import dev.likes.testkit.Deployment;
import dev.likes.testkit.PgBouncer;
import dev.likes.testkit.PostgresDatabase;
import dev.likes.testkit.Servers;
import dev.likes.testkit.TextHttp;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** PostgreSQL as hosts hand it out: behind a pooler, and with other roles in the same database. */
@Tag("long")
@Tag("hosted")
class HostedPostgresTest {

    private static final String SESSION = "SELECT pg_backend_pid(), current_setting('role'),"
            + " (SELECT COALESCE(string_agg(name, ','), '') FROM pg_settings WHERE source = 'session' AND name NOT IN"
            + " ('application_name', 'client_encoding', 'DateStyle', 'TimeZone')), (SELECT COUNT(*) FROM pg_prepared_statements)";

    @AutoClose
    private final Site site = new Site(new Deployment(Servers.shared().redis(), "postgresql"));

    private final PostgresDatabase database = (PostgresDatabase) site.deployment.database();

    @Test
    void behindPgBouncerInTransactionModeItWorksAndChangesNoOtherSession() {
        database.execute("ALTER DATABASE " + site.deployment.keyPrefix()
                + " SET default_transaction_isolation = 'serializable'");
        PostgresDatabase pooled = Servers.shared().pgBouncer().database(site.deployment.keyPrefix());
        // Fills the pool, so that each transaction meets another session.
        inParallel(PgBouncer.POOL_SIZE, PgBouncer.POOL_SIZE, i -> pooled.query("SELECT pg_sleep(0.5)"));
        String[] settings = {
            "spring.datasource.url=" + pooled.url(),
            "likes.types.article.durability=write-through",
            "likes.types.article.ranking-windows=1h"
        };
        List<Instance> both = List.of(site.start(settings), site.start(settings));

        inParallel(200, 8, i -> both.get(i % 2).like("article", 1L + i % 20, 1L + i));
        site.assertEverywhere(both.get(0), "article", 1, 10);
        assertThat(both.get(1)
                        .operator()
                        .post("/admin/v1/verify/article")
                        .ok()
                        .get("mismatches")
                        .longValue())
                .isZero();

        Set<String> sessions = new HashSet<>();
        until("every session of the pool", () -> {
            List<String> session = pooled.query(SESSION).get(0);
            assertThat(session.subList(1, 4))
                    .as("its role, its settings and its prepared statements")
                    .containsExactly("none", "", "0");
            sessions.add(session.get(0));
            return sessions.size() == PgBouncer.POOL_SIZE;
        });
    }

    @Test
    void aRoleWithDefaultPrivilegesSeesNoRowAndRemovesNone() {
        String role = site.deployment.keyPrefix() + "_anon";
        database.execute(
                "CREATE ROLE " + role,
                "ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO " + role,
                "CREATE TABLE like_notes AS SELECT 1 AS id");
        Instance service = site.start("likes.auth.user-ids=text");
        new TextHttp(service, "article").setByBody("1", "ann", true).ok();
        service.flush();

        assertThat(database.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND NOT rowsecurity"))
                .as("the tables without row security")
                .containsExactly(List.of("like_notes"));
        String asRole = "SET ROLE " + role;
        database.execute(
                asRole,
                "CREATE TEMPORARY TABLE seen (n int CHECK (n = 0))",
                "INSERT INTO seen SELECT COUNT(*) FROM like_record UNION ALL SELECT COUNT(*) FROM like_name UNION ALL SELECT COUNT(*) FROM like_store",
                "DELETE FROM like_record");
        assertThatThrownBy(() -> database.execute(asRole, "TRUNCATE like_record"))
                .hasMessageContaining("permission denied");
        assertThat(database.records("article").get(1L)).hasSize(1);
    }

    @Test
    void aServiceRoleThatIsNotFlywaysStillSeesItsRows() {
        String role = site.deployment.keyPrefix() + "_service";
        database.execute(
                "CREATE ROLE " + role + " LOGIN PASSWORD 'secret'",
                "ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO " + role);
        Instance service = site.start(
                "spring.flyway.user=" + database.settings().get("spring.datasource.username"),
                "spring.datasource.username=" + role,
                "spring.datasource.password=secret");
        service.like("article", 1, 1);
        site.assertEverywhere(service, "article", 1, 1);
    }
}
