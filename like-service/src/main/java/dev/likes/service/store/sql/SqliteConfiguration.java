package dev.likes.service.store.sql;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.store.Backups;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSessionFactory;
import org.mybatis.spring.MyBatisExceptionTranslator;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** What SQLite needs beside its {@link Dialect}: its file, its one writer, and backups. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "likes.store", havingValue = "sqlite")
class SqliteConfiguration {

    @Bean
    SqliteFile sqliteFile(LikeSettings settings, Environment environment) {
        if (!environment.getProperty("spring.datasource.url", "").isEmpty()) {
            throw new FailureAnalyzedException(
                    "likes.store is sqlite, but spring.datasource.url is set",
                    "Take one of them out; likes.sqlite.file names SQLite's file");
        }
        return new SqliteFile(settings.sqlite().file());
    }

    /** On a full disk SQLite may end a transaction by itself. The driver would not know, so such a connection is given up. */
    @Bean
    @ConfigurationProperties("spring.datasource.hikari")
    HikariDataSource dataSource(SqliteFile file) {
        var pool = new HikariDataSource();
        pool.setJdbcUrl(file.url());
        pool.setExceptionOverride(new SQLExceptionOverride() {
            @java.lang.Override
            public SQLExceptionOverride.Override adjudicate(SQLException failure) {
                return failure instanceof SQLiteException && !isDuplicate(failure)
                        ? SQLExceptionOverride.Override.MUST_EVICT
                        : SQLExceptionOverride.Override.CONTINUE_EVICT;
            }
        });
        return pool;
    }

    @Bean
    PlatformTransactionManager transactionManager(DataSource pool) {
        return new SqliteTransactions(pool);
    }

    @Bean
    SqlSessionTemplate sessions(SqlSessionFactory factory, PlatformTransactionManager transactions) {
        var failures = new MyBatisExceptionTranslator(
                () -> (task, sql, failure) -> isDuplicate(failure)
                        ? new DuplicateKeyException(task, failure)
                        : new UncategorizedSQLException(task, null, failure),
                true);
        return MapperSessions.inTransactions(
                new SqlSessionTemplate(factory, ExecutorType.SIMPLE, failures),
                transactions,
                "insert",
                "update",
                "delete");
    }

    @Bean
    Backups backups(JdbcTemplate jdbc) {
        return file -> jdbc.update("VACUUM INTO ?", file.toString());
    }

    private static boolean isDuplicate(SQLException failure) {
        return failure.getErrorCode() == SQLiteErrorCode.SQLITE_CONSTRAINT.code;
    }
}
