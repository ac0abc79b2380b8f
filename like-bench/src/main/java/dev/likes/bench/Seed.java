package dev.likes.bench;

import dev.likes.testkit.MySqlDatabase;
import dev.likes.testkit.Waiting;

/** Likes that like-service has in its store, and not in Redis, before the benchmark begins. */
record Seed(int records) {

    static final Seed NONE = new Seed(0);
    static final int LIKES_PER_ITEM = 5;

    /** Above the numbers of the other items and users. */
    private static final long FIRST = 1_000_000_000;

    private static final int PER_STATEMENT = 100_000;

    static long item(long index) {
        return Snowflakes.of(FIRST + index);
    }

    long likesOf(long index) {
        return index < records / LIKES_PER_ITEM ? LIKES_PER_ITEM : 0;
    }

    /** The service must have started once, and so made its tables. */
    void plant(MySqlDatabase database, String type) {
        String typeId = database.query("SELECT id FROM like_type WHERE name = '" + type + "'").get(0).get(0);
        database.execute(
                "SET cte_max_recursion_depth = " + PER_STATEMENT,
                "CREATE TABLE numbers (n BIGINT PRIMARY KEY) WITH RECURSIVE s (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n + 1 < %d) SELECT n FROM s".formatted(PER_STATEMENT));
        Waiting.inParallel(records / PER_STATEMENT, 2, chunk -> {
            long offset = (long) chunk * PER_STATEMENT;
            String item = Snowflakes.sql(FIRST + " + (n + " + offset + ") DIV " + LIKES_PER_ITEM);
            String user = Snowflakes.sql(FIRST + " + n + " + offset);
            database.execute(
                    "INSERT INTO like_record SELECT %s, %s, CONV(LEFT(SHA1(%s), 8), 16, 10), %s, 1700000000000 FROM numbers".formatted(typeId, item, user, user),
                    "INSERT INTO like_count SELECT %s, %s, %d, 1 FROM numbers WHERE n %% %d = 0".formatted(typeId, item, LIKES_PER_ITEM, LIKES_PER_ITEM));
            return chunk;
        });
    }
}
