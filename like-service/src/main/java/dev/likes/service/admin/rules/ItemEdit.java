package dev.likes.service.admin.rules;

import dev.likes.service.engine.RuledOut;
import dev.likes.service.model.Id;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeNames;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a service says of an item. What is null stays as it is.
 *
 * @param owner {@link Id#NO_USER} clears it
 */
public record ItemEdit(Id item, @Nullable Id owner, ItemRule.@Nullable State state) {

    /** The states that can be set, by name. */
    public static final List<String> STATES = List.of("open", "locked", "hidden");

    /** Null if it is none of {@link #STATES}. */
    public static ItemRule.@Nullable State stateNamed(String name) {
        return STATES.contains(name) ? ItemRule.State.valueOf(name.toUpperCase(Locale.ROOT)) : null;
    }

    LikeNames names() {
        return new LikeNames(item.name(), owner == null ? null : owner.name());
    }

    ItemRule applyTo(ItemRule old) {
        if (state != null && old.state() == ItemRule.State.MERGING) {
            throw new RuledOut(old);
        }
        if (state != null && state != ItemRule.State.OPEN && old.into() != null) {
            throw new Refusal(
                    Reason.ALREADY_MERGED,
                    "The item " + Refusal.quote(item.text()) + " has been merged into "
                            + Refusal.quote(old.into().text())
                            + "; set that one's state, or end the merge with the state open");
        }
        return (state == null ? old : old.in(state)).ownedBy(owner == null ? old.owner() : owner.number());
    }
}
