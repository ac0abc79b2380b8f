package dev.likes.service.redis;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.Id;
import dev.likes.service.model.ItemRule;
import java.util.List;

/**
 * An item's rule as the scripts and the journal have it: the state's letter, then the owner, as in {@code l,9}. A merged item's
 * goes on with its target's number and name in base64url, as in {@code m,9,-43,L2E}. An item without a rule has {@code 0}.
 */
final class RuleTexts {

    /** In the order of the states. */
    private static final String LETTERS = "0olhgm";

    private static final List<ItemRule.State> STATES = List.of(ItemRule.State.values());

    private RuleTexts() {}

    static String of(ItemRule rule) {
        Id into = rule.into();
        return LETTERS.charAt(STATES.indexOf(rule.state()))
                + (rule.isSet() ? "," + rule.owner() : "")
                + (into == null
                        ? ""
                        : "," + into.number() + "," + JournalLines.encoded(requireNonNullElse(into.name(), "")));
    }

    static ItemRule parse(String text) {
        if (text.length() == 1) {
            return ItemRule.NONE;
        }
        String[] parts = text.split(",", -1);
        Id into = parts.length < 3
                ? null
                : new Id(Long.parseLong(parts[2]), parts[3].isEmpty() ? null : JournalLines.decoded(parts[3]));
        return new ItemRule(STATES.get(LETTERS.indexOf(text.charAt(0))), Long.parseLong(parts[1]), into);
    }
}
