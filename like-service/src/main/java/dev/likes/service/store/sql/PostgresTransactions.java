package dev.likes.service.store.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.apache.ibatis.session.SqlSessionFactory;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;

/**
 * Runs every statement on PostgreSQL in a transaction, and gives that transaction the service's settings. Behind a pooler in
 * transaction mode, a session's settings would be lost to the service, and reach other applications.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "likes.store", havingValue = "postgresql")
class PostgresTransactions {

    /**
     * A wait for a lock is short, and repeated. A vanished instance's locks end with its silent transaction. In place of index
     * hints, the rest rules out every plan but a walk along an index.
     */
    private static final String SETTINGS = """

            SELECT set_config('lock_timeout', '1s', true), set_config('idle_in_transaction_session_timeout', '12s', true),
                set_config('jit', 'off', true), set_config('max_parallel_workers_per_gather', '0', true),
                set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                set_config('enable_sort', 'off', true), set_config('enable_incremental_sort', 'off', true),
                set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true)""";

    @Bean
    PlatformTransactionManager transactionManager(DataSource pool) {
        return new JdbcTransactionManager(pool) {
            @Override
            protected void prepareTransactionalConnection(Connection connection, TransactionDefinition definition)
                    throws SQLException {
                try (Statement statement = connection.createStatement()) {
                    String isolation =
                            SqlLedger.SNAPSHOT.equals(definition.getName()) ? "repeatable read" : "read committed";
                    statement.execute("SET LOCAL transaction_isolation = '" + isolation + "';" + SETTINGS);
                }
            }
        };
    }

    @Bean
    SqlSessionTemplate sessions(SqlSessionFactory factory, PlatformTransactionManager transactions) {
        return MapperSessions.inTransactions(
                new SqlSessionTemplate(factory), transactions, "select*", "insert", "update", "delete");
    }
}
