package dev.likes.service.model;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.List;

/**
 * Who may do and see what on a type. Reactions stand here by name, as another instance may add to the type's list.
 *
 * @param shown the reactions whose users anyone may list
 * @param retired those that can be taken back, but not given
 * @param registered whether an item that has not been set is as a hidden one
 */
public record Rules(
        BizType.Access access,
        boolean publicRankings,
        List<String> shown,
        List<String> retired,
        boolean registered,
        boolean selfLikes) {

    /** Stands for the like of a type that was declared without reactions. */
    public static final String THE_LIKE = "";

    public static final Rules SERVICES_ONLY =
            new Rules(BizType.Access.SERVICES, false, List.of(), List.of(), false, false);

    /** The state in force. It is never {@code UNSET}. */
    public ItemRule.State stateOf(ItemRule rule) {
        return rule.isSet() ? rule.state() : registered ? ItemRule.State.HIDDEN : ItemRule.State.OPEN;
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
