package dev.likes.service.feeds.lists;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.store.Records;
import java.nio.ByteBuffer;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The query parameters of a list. A cursor is the time and id of a page's last row, so it skips and repeats nothing when rows come and go. */
public record Paging(int limit, Records.After after) {

    public static final String DEFAULT_LIMIT = "20";
    private static final int MAX_LIMIT = 100;

    public static Paging of(int limit, @Nullable String cursor) {
        return new Paging(checked(limit), cursor == null || cursor.isEmpty() ? Records.After.START : placeOf(cursor));
    }

    public static int checked(int limit) {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw Refusal.invalid("limit must be from 1 to " + MAX_LIMIT + ", but is " + limit);
        }
        return limit;
    }

    static String cursorOf(Records.After place) {
        ByteBuffer bytes =
                ByteBuffer.allocate(2 * Long.BYTES).putLong(place.likedAt()).putLong(place.id());
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
    }

    private static Records.After placeOf(String cursor) {
        if (cursor.matches("[A-Za-z0-9_-]{22}")) {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(cursor));
            var place = new Records.After(bytes.getLong(), bytes.getLong());
            if (place.likedAt() > 0 && place.id() != 0) {
                return place;
            }
        }
        throw new Refusal(
                Reason.INVALID_CURSOR, "cursor must be the 'next' of an earlier page, but is " + Refusal.quote(cursor));
    }
}
