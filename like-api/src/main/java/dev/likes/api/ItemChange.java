package dev.likes.api;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What to set of an item, as in {@code ItemChange.of(42).ownedBy(9)}. What it does not name stays as it is. */
public final class ItemChange {

    private final String bizId;
    private final Map<String, @Nullable Object> fields;

    private ItemChange(String bizId, Map<String, @Nullable Object> fields) {
        this.bizId = bizId;
        this.fields = fields;
    }

    /** By itself, this registers the item. */
    public static ItemChange of(String bizId) {
        return new ItemChange(requireNonNull(bizId), new HashMap<>());
    }

    public static ItemChange of(long bizId) {
        return of(Long.toString(bizId));
    }

    public ItemChange ownedBy(String userId) {
        return with("owner", requireNonNull(userId));
    }

    public ItemChange ownedBy(long userId) {
        return ownedBy(Long.toString(userId));
    }

    public ItemChange withoutOwner() {
        return with("owner", null);
    }

    public ItemChange in(Item.State state) {
        return with("state", requireNonNull(state));
    }

    String bizId() {
        return bizId;
    }

    Map<String, @Nullable Object> fields() {
        return fields;
    }

    /** As an entry of a list of items. */
    Map<String, @Nullable Object> entry() {
        return with("bizId", bizId).fields;
    }

    private ItemChange with(String field, @Nullable Object value) {
        Map<String, @Nullable Object> more = new HashMap<>(fields);
        more.put(field, value);
        return new ItemChange(bizId, more);
    }
}
