package dev.likes.service.store.sql;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Pool;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;

/**
 * Lets one transaction write at a time, in the order in which they ask. SQLite's own writers wait by sleeping and trying
 * again, so a busy partition could keep all others out. Snapshots and plain reads run beside the writer.
 */
final class SqliteTransactions extends JdbcTransactionManager {

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ReentrantLock writer = new ReentrantLock(true);

    SqliteTransactions(DataSource pool) {
        super(pool);
    }

    @Override
    protected void doBegin(Object transaction, TransactionDefinition definition) {
        if (!SqlLedger.SNAPSHOT.equals(definition.getName()) && !takeTurn()) {
            throw new QueryTimeoutException("SQLite's writer has been busy for too long");
        }
        try {
            super.doBegin(transaction, definition);
        } catch (RuntimeException failure) {
            endTurn();
            throw failure;
        }
    }

    /** A write of nothing takes SQLite's own lock, so no other program can write between this transaction's reads and its writes. */
    @Override
    protected void prepareTransactionalConnection(Connection connection, TransactionDefinition definition)
            throws SQLException {
        if (writer.isHeldByCurrentThread()) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("DELETE FROM like_store WHERE false");
            }
        }
    }

    @Override
    protected void doCleanupAfterCompletion(Object transaction) {
        try {
            super.doCleanupAfterCompletion(transaction);
        } finally {
            endTurn();
        }
    }

    private boolean takeTurn() {
        try {
            return writer.tryLock(requireNonNullElse(Pool.timeLimit(), PATIENCE).toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw Refusal.stopping(stopping);
        }
    }

    private void endTurn() {
        if (writer.isHeldByCurrentThread()) {
            writer.unlock();
        }
    }
}
