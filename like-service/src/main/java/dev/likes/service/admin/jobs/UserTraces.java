package dev.likes.service.admin.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.LikeNames;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.NameTable;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Removes what is left of a user once their likes are gone: what they own, and their name. */
@Component
class UserTraces {

    private static final int ITEMS_PER_STEP = 500;

    private final StoredLikes stored;
    private final ItemTable items;
    private final NameTable names;
    private final Engine engine;

    UserTraces(StoredLikes stored, ItemTable items, NameTable names, Engine engine) {
        this.stored = stored;
        this.items = items;
        this.names = names;
        this.engine = engine;
    }

    /** Their items go to the heir, who may be {@link Id#NO_USER}. */
    void remove(List<BizType> types, long userId, Id heir) {
        Map<Integer, BizType> byId = types.stream().collect(toMap(BizType::id, type -> type));
        for (List<ItemTable.Row> owned :
                Chunks.<Integer, ItemTable.Row>walk(0, row -> 0, again -> items.ownedBy(userId, ITEMS_PER_STEP))) {
            Futures.await(Futures.all(
                    owned,
                    row -> engine.edit(
                                    requireNonNull(byId.get(row.typeId())),
                                    row.bizId(),
                                    new LikeNames(null, heir.name()),
                                    rule -> rule.owner() == userId ? rule.ownedBy(heir.number()) : rule,
                                    Deadline.forOperation())
                            .thenApply(stored -> row)));
        }
        if (userId < 0) {
            forgetName(types, userId);
        }
    }

    /**
     * A like that races with this keeps its name. A flush that saw the name before it was marked has committed by the end of the flush
     * here, so its record is found. A later one saves the name again, which takes the mark off.
     */
    private void forgetName(List<BizType> types, long userId) {
        String token = UUID.randomUUID().toString();
        names.markForDeletion(userId, token);
        if (stored.reactionsOf(types, userId).isEmpty()
                && items.ownedBy(userId, 1).isEmpty()) {
            names.deleteIfMarked(userId, token);
        }
    }
}
