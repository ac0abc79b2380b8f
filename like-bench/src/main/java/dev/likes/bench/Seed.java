package dev.likes.bench;

import dev.likes.testkit.Database;
import dev.likes.testkit.MySqlDatabase;
import dev.likes.testkit.Waiting;
import java.util.StringJoiner;

/** Likes that like-service has in its store, and not in Redis, before the benchmark begins. */
record Seed(int records) {

    static final Seed NONE = new Seed(0);
    static final int LIKES_PER_ITEM = 5;

    /** Above the numbers of the other items and users. */
    private static final long FIRST = 1_000_000_000;

    private static final int PER_STATEMENT = 50_000;

    static long item(long index) {
        return Snowflakes.of(FIRST + index);
    }

    long likesOf(long index) {
        return index < records / LIKES_PER_ITEM ? LIKES_PER_ITEM : 0;
    }

    /** The service must have started once, and so made its tables. */
    void plant(MySqlDatabase database, String type) {
        String typeId = database.query("SELECT id FROM like_type WHERE name = '" + type + "'")
                .get(0)
                .get(0);
        Waiting.inParallel(records / PER_STATEMENT, 2, chunk -> {
            var likes = new StringJoiner(",", "INSERT INTO like_record VALUES ", "");
            var counts = new StringJoiner(",", "INSERT INTO like_count VALUES ", "");
            for (long n = (long) chunk * PER_STATEMENT; n < (chunk + 1L) * PER_STATEMENT; n++) {
                String start = "(" + typeId + "," + item(n / LIKES_PER_ITEM) + ",";
                long user = Snowflakes.of(FIRST + n);
                likes.add(start + Database.userHash(user) + "," + user + ",1700000000000)");
                if (n % LIKES_PER_ITEM == 0) {
                    counts.add(start + LIKES_PER_ITEM + ",1)");
                }
            }
            database.execute(likes.toString(), counts.toString());
            return chunk;
        });
    }
}
