package dev.likes.service.store;

import static java.util.stream.Collectors.toSet;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The texts of some items or users, read from the store in one go. Ids that are numbers need no read. */
public final class Names {
    private final Map<Long, NameTable.Name> stored;

    private Names(NameTable table, int scope, Stream<Long> ids) {
        Set<Long> hashed = ids.filter(id -> id < 0).collect(toSet());
        this.stored = hashed.isEmpty() ? Map.of() : table.names(scope, hashed);
    }

    public static Names ofItems(NameTable table, BizType type, Stream<Long> items) {
        return new Names(table, type.id(), items);
    }

    public static Names ofUsers(NameTable table, Stream<Long> users) {
        return new Names(table, NameTable.USERS, users);
    }

    /** False for an item that has never been flushed, or a user who has been erased since their like was read. */
    public boolean has(long id) {
        return id > 0 || stored.containsKey(id);
    }

    /** The id as its caller gave it. Where damage has taken the name, the number stands in for it. */
    public String of(long id) {
        NameTable.Name name = id > 0 ? null : stored.get(id);
        return name != null ? name.text() : Long.toString(id);
    }

    /** Of users. Null if the item has no owner. */
    public @Nullable String ofOwner(ItemRule rule) {
        return rule.owner() == LikeKey.NO_USER ? null : of(rule.owner());
    }

    public Id idOf(long id) {
        return id > 0 ? Id.of(id) : new Id(id, of(id));
    }
}
