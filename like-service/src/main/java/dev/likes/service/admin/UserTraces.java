package dev.likes.service.admin;

import dev.likes.service.engine.Engine;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Records;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Removes what is left of a user once their likes are gone: their name. */
@Component
class UserTraces {
    private final BizTypes types;
    private final Records records;
    private final NameTable names;
    private final Engine engine;

    UserTraces(BizTypes types, Records records, NameTable names, Engine engine) {
        this.types = types;
        this.records = records;
        this.names = names;
        this.engine = engine;
    }

    /**
     * A like that races with this keeps its name. A flush that saw the name before it was marked has committed by the
     * end of the flush here, so its record is found. A later one saves the name again, which takes the mark off.
     */
    void remove(long userId) {
        if (userId > 0) {
            return;
        }
        String token = UUID.randomUUID().toString();
        names.markForDeletion(userId, token);
        engine.flush(types.storedPartitions());
        if (types.stored().stream()
                .flatMap(type -> type.eachReaction().stream())
                .allMatch(reaction -> records.likesOfUser(reaction, userId, Records.After.START, 1)
                        .isEmpty())) {
            names.deleteIfMarked(userId, token);
        }
    }
}
