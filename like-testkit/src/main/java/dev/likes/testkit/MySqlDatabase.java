package dev.likes.testkit;

/** A MySQL database. */
public final class MySqlDatabase extends SqlDatabase {

    MySqlDatabase(String url) {
        super(url, "root");
    }

    /** By the whole server, which includes the few hundred rows of the status table that asking reads. */
    @Override
    public long rowsRead() {
        return query("SHOW GLOBAL STATUS LIKE 'Handler_read%'").stream()
                .mapToLong(row -> Long.parseLong(row.get(1)))
                .sum();
    }

    @Override
    String textOf(String column) {
        return "CONVERT(" + column + " USING utf8mb4)";
    }

    @Override
    String onConflict(String key) {
        return "ON DUPLICATE KEY UPDATE";
    }

    @Override
    String tables() {
        return "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE()";
    }

    @Override
    String insertsOwnIds() {
        return "";
    }
}
