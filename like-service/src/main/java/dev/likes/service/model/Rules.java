package dev.likes.service.model;

import com.google.re2j.Pattern;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who may do and see what on a type. Reactions stand here by name, as another instance may add to the type's list.
 *
 * @param shown the reactions whose users anyone may list
 * @param retired those that can be taken back, but not given
 * @param registered whether an item that has not been set is as a hidden one
 * @param idPattern what a new like's id must match; RE2 takes linear time on any text
 */
public record Rules(
        BizType.Access access,
        boolean publicRankings,
        List<String> shown,
        List<String> retired,
        boolean registered,
        boolean selfLikes,
        boolean visitors,
        @Nullable Pattern idPattern) {

    /** Stands for the like of a type that was declared without reactions. */
    public static final String THE_LIKE = "";

    public static final Rules SERVICES_ONLY =
            new Rules(BizType.Access.SERVICES, false, List.of(), List.of(), false, false, false, null);

    /** The state in force. It is never {@code UNSET}. */
    public ItemRule.State stateOf(ItemRule rule) {
        return rule.isSet() ? rule.state() : registered ? ItemRule.State.HIDDEN : ItemRule.State.OPEN;
    }

    /**
     * A user's click needs an open item that is not their own, and nobody adds a like to an id that has been merged.
     * {@code ruling.lua} says the same.
     */
    public boolean allow(Change change, ItemRule rule) {
        if (change.cause() != Change.Cause.USER) {
            return !change.liked() || rule.into() == null;
        }
        return stateOf(rule) == ItemRule.State.OPEN
                && (!change.liked() || selfLikes || rule.owner() != change.key().userId());
    }

    public void requireFitting(Id item) {
        if (idPattern != null && !idPattern.matches(item.text())) {
            throw new Refusal(
                    Reason.INVALID_ID, "bizId " + Refusal.quote(item.text()) + " does not match the type's id-pattern");
        }
    }

    public boolean showsUsersOf(Reaction reaction) {
        return has(shown, reaction) || (reaction.id() == Reactions.FIRST && shown.contains(THE_LIKE));
    }

    public void requireInUse(Reaction reaction) {
        if (has(retired, reaction)) {
            throw new Refusal(
                    Reason.RETIRED_REACTION,
                    "The reaction " + reaction.name() + " of " + reaction.type().name()
                            + " is retired: it can be taken back, but not given");
        }
    }

    private static boolean has(List<String> names, Reaction reaction) {
        return !names.isEmpty() && names.stream().anyMatch(name -> name.equalsIgnoreCase(reaction.name()));
    }
}
