package dev.likes.service.redis;

import dev.likes.service.model.Change;
import dev.likes.service.model.Checkpoint;
import java.util.ArrayList;
import java.util.List;

/**
 * The journal's entries at the end of a script's reply.
 *
 * @param last the id of the last one, or where they start if there is none
 */
record Entries(List<Change> changes, Checkpoint last) {

    static Entries read(Reply reply, Checkpoint after) {
        List<Change> changes = new ArrayList<>();
        Checkpoint last = after;
        while (reply.hasNext()) {
            last = Checkpoint.parse(reply.text());
            changes.addAll(JournalLines.parse(last, reply.text()));
        }
        return new Entries(changes, last);
    }
}
