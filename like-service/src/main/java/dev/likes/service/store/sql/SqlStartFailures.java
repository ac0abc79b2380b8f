package dev.likes.service.store.sql;

import java.sql.SQLException;
import org.flywaydb.core.api.exception.FlywayValidateException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;

/** Says why an SQL database stopped the start, and which setting or grant mends that. */
@Order(2)
class SqlStartFailures implements FailureAnalyzer {

    private final Environment environment;

    SqlStartFailures(Environment environment) {
        this.environment = environment;
    }

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        // Such a message may hold the address, and so a password.
        if (String.valueOf(root.getMessage())
                .matches(
                        "(?s)Failed to determine (a )?suitable .*|.* claims to not accept jdbcUrl.*|'url' must start with .*")) {
            Dialect dialect = Dialect.of(environment);
            return new FailureAnalysis(
                    "spring.datasource.url is missing, or is not " + dialect.product() + "'s",
                    "Give it as " + dialect.urlStart()
                            + "//host/database, or set likes.store to the store that you have: sqlite needs no server",
                    failure);
        }
        if (root instanceof FlywayValidateException) {
            return new FailureAnalysis(
                    "The tables are not as like_schema_history says: " + root.getMessage(),
                    "After a start that broke off, undo its half-made changes and delete its row there",
                    failure);
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql) {
                return explain(Dialect.of(environment), sql, root);
            }
        }
        return null;
    }

    private static FailureAnalysis explain(Dialect dialect, SQLException sql, Throwable root) {
        if (dialect == Dialect.SQLITE) {
            return new FailureAnalysis(
                    "SQLite refuses: " + root.getMessage(),
                    "Check likes.sqlite.file, its disk, and that the temporary folder may hold a native library",
                    sql);
        }
        String state = String.valueOf(sql.getSQLState());
        // PostgreSQL's driver has 08004 for a password that is missing.
        String code = dialect == Dialect.POSTGRESQL ? state : Integer.toString(sql.getErrorCode());
        if (state.startsWith("08") && sql.getErrorCode() == 0 && !code.equals("08004")) {
            return new FailureAnalysis(
                    dialect.product() + " cannot be reached (" + root + ")",
                    "Start it, or correct the host, port and options in spring.datasource.url",
                    sql);
        }
        // In each case, MySQL's error codes come before PostgreSQL's states.
        String cure = switch (code) {
            case "1045", "1698", "08004", "28000", "28P01" ->
                "Correct spring.datasource.username and spring.datasource.password";
            case "1046", "1049", "3D000", "3F000" -> "Create the database, and name it in spring.datasource.url";
            case "1044", "1142", "1143", "42501" ->
                "Check the database in spring.datasource.url, and grant spring.datasource.username its rights there";
            case "1290", "1836", "25006" -> "Point spring.datasource.url at the primary, which takes writes";
            case "1040", "1203", "1226", "53300" ->
                "Allow more connections, or lower spring.datasource.hikari.maximum-pool-size";
            default -> "Check spring.datasource.url, and " + dialect.product() + "'s own log";
        };
        return new FailureAnalysis(dialect.product() + " refuses: " + sql.getMessage(), cure, sql);
    }
}
