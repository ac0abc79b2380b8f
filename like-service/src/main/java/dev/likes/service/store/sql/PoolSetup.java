package dev.likes.service.store.sql;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import dev.likes.service.runtime.threads.Pool;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import javax.sql.DataSource;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Gives the pool its dialect's timeouts, where the settings name none, and makes it follow a switchover. */
record PoolSetup(Dialect dialect) implements BeanPostProcessor {

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof HikariDataSource pool) {
            requireOwnUrl(String.valueOf(pool.getJdbcUrl()));
            dialect.setUpSessions(pool);
            dialect.driverOptions().forEach(pool.getDataSourceProperties()::putIfAbsent);
            if (pool.getExceptionOverride() == null) {
                pool.setExceptionOverride(new Switchovers(pool, dialect));
            }
            return withTimeLimits(pool);
        }
        return bean;
    }

    /** The pool takes the limit off again when it gets the connection back. */
    private static DataSource withTimeLimits(DataSource pool) {
        return new DelegatingDataSource(pool) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection connection = pool.getConnection();
                Duration limit = Pool.timeLimit();
                if (limit != null) {
                    connection.setNetworkTimeout(Runnable::run, (int) limit.toMillis());
                }
                return connection;
            }
        };
    }

    private void requireOwnUrl(String url) {
        for (Dialect other : Dialect.values()) {
            if (other != dialect && url.startsWith(other.urlStart())) {
                throw new FailureAnalyzedException(
                        "spring.datasource.url is " + other.product() + "'s, but likes.store is "
                                + dialect.name().toLowerCase(Locale.ROOT),
                        "Set likes.store=" + other.name().toLowerCase(Locale.ROOT) + ", or correct the address");
            }
        }
    }

    /**
     * After a switchover behind one address, the old primary stays up and answers reads, so the pool would keep its
     * connections for good. The first write that it refuses drops them all.
     */
    private record Switchovers(HikariDataSource pool, Dialect dialect) implements SQLExceptionOverride {

        @java.lang.Override
        public SQLExceptionOverride.Override adjudicate(SQLException failure) {
            if (dialect.isReadOnly(failure)) {
                pool.getHikariPoolMXBean().softEvictConnections();
            }
            return SQLExceptionOverride.Override.CONTINUE_EVICT;
        }
    }
}
