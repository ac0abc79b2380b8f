package dev.likes.service.engine.cached.copies;

import dev.likes.service.model.Change;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something about one item that a {@link JournalReader} keeps current. It never changes: a change makes a new one. */
sealed interface Copy permits ItemCopy, Newest {

    /** The reader's unbroken run through the journal in which this was copied. It is worthless in any other. */
    long generation();

    /** Of the heap. */
    int bytes();

    /** With these changes of its item, or null if it cannot follow them. */
    @Nullable
    Copy after(List<Change> changes, List<Integer> reactionIds);
}
