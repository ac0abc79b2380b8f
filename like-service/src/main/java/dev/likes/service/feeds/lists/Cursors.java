package dev.likes.service.feeds.lists;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.store.Records;
import java.nio.ByteBuffer;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** A cursor is the time and id of a page's last row, so it skips and repeats nothing when rows come and go. */
final class Cursors {

    private static final int BYTES = 2 * Long.BYTES;

    private Cursors() {}

    static String write(Records.After place) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(ByteBuffer.allocate(BYTES)
                        .putLong(place.likedAt())
                        .putLong(place.id())
                        .array());
    }

    static Records.After read(@Nullable String cursor) {
        if (cursor == null || cursor.isEmpty()) {
            return Records.After.START;
        }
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
