package dev.likes.service.store.sql;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.flywaydb.core.Flyway;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Applies the migrations, and shuts other roles out of the tables.
 *
 * @param pool the service's own, whose role may differ from Flyway's
 */
record PostgresMigrations(DataSource pool) implements FlywayMigrationStrategy {

    /**
     * The statements that are still needed. Default privileges may have granted the tables to anyone, as Supabase's do. Row
     * security does not cover the rights that are revoked here. The owner is exempt from it, and another role of the
     * service's gets a policy.
     */
    private static final String LOCK_DOWN = """
            WITH ours AS (
                SELECT oid, relacl, relowner, relrowsecurity FROM pg_class
                WHERE relnamespace = to_regnamespace(quote_ident(?)) AND pg_has_role(relowner, 'USAGE')
                AND relname ~ ('^like_(schema_history|store|type|reaction|partition|record|count|name|window|trend'
                    || '|outbox|destination|lease|instance|item|user|job|note)$'))
            SELECT format('CREATE POLICY %2$I ON %1$s TO %2$I USING (true)', oid::regclass, service) FROM ours, CAST(? AS name) service
            WHERE NOT pg_has_role(service, relowner, 'USAGE')
                AND NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = ours.oid AND polname = service)
            UNION ALL
            SELECT format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', oid::regclass) FROM ours WHERE NOT relrowsecurity
            UNION ALL
            SELECT format('REVOKE %s ON %s FROM %s', privilege_type, oid::regclass,
                CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
            FROM ours, aclexplode(relacl)
            WHERE grantee <> relowner AND privilege_type IN ('TRUNCATE', 'TRIGGER', 'REFERENCES')""";

    @Override
    public void migrate(Flyway flyway) {
        DataSource owner = flyway.getConfiguration().getDataSource();
        inTransaction(owner, jdbc -> {
            Flyway.configure()
                    .configuration(flyway.getConfiguration())
                    .configuration(Map.of("flyway.postgresql.transactional.lock", "true"))
                    .locations("classpath:db/postgresql")
                    .dataSource(neverCommitting(DataSourceUtils.getConnection(owner)))
                    .load()
                    .migrate();
            jdbc.execute("RESET ROLE; RESET search_path");
        });
        var jdbc = new JdbcTemplate(owner);
        String schema = requireNonNullElse(
                flyway.getConfiguration().getDefaultSchema(),
                jdbc.queryForObject("SELECT current_schema()", String.class));
        String service = new JdbcTemplate(pool).queryForObject("SELECT current_user", String.class);
        // One table at a time, so that it cannot deadlock with a running instance's flush.
        for (String statement : jdbc.queryForList(LOCK_DOWN, String.class, schema, service)) {
            inTransaction(owner, alone -> alone.execute("SET LOCAL lock_timeout = '5s'; " + statement));
        }
    }

    private static void inTransaction(DataSource source, Consumer<JdbcTemplate> work) {
        new TransactionTemplate(new JdbcTransactionManager(source))
                .executeWithoutResult(status -> work.accept(new JdbcTemplate(source)));
    }

    /**
     * Flyway changes its session's role and search path between its transactions. Behind a pooler those would reach other
     * applications, so all of its work is made one transaction.
     */
    private static DataSource neverCommitting(Connection connection) {
        var proxy = new ProxyFactory(Connection.class, (MethodInterceptor) call ->
                Set.of("commit", "setAutoCommit").contains(call.getMethod().getName()) ? null : call.proceed());
        proxy.setTarget(connection);
        return new SingleConnectionDataSource((Connection) proxy.getProxy(), true);
    }
}
