package dev.likes.service.engine;

import dev.likes.service.model.Listed;
import java.util.List;
import java.util.function.BiConsumer;

/** An item's newest likers, or a way to keep them at hand once the caller has read them. */
public sealed interface KnownLikers {

    /** How many to read. Twice what can be asked for, so that a few unlikes need no new read. */
    int KEPT = 20;

    record Found(List<Listed> rows) implements KnownLikers {}

    /** {@code keep} takes the start of the item's list, as read after this came, and whether that is all of it. */
    record Missing(BiConsumer<List<Listed>, Boolean> keep) implements KnownLikers {}
}
