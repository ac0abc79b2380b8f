package dev.likes.service.runtime.settings;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.likes.service.model.BizType.Access;
import dev.likes.service.model.BizType.Durability;
import dev.likes.service.model.BizType.Events;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.Rules;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The settings under {@code likes.types.<name>}. */
public record TypeSettings(
        @DefaultValue("auto") Durability durability,
        @DefaultValue("merged") Events events,
        @DefaultValue("") String routingKey,
        @DefaultValue("public") Access access,
        @DefaultValue("false") boolean publicLikers,
        @DefaultValue List<String> publicReactions,
        @Nullable Boolean publicRankings,
        @DefaultValue("any") Items items,
        @DefaultValue("false") boolean selfLikes,
        @DefaultValue("false") boolean visitors,
        @DefaultValue("1") int partitions,
        @DefaultValue("number") IdKind ids,
        @DefaultValue("") String idPattern,
        @DefaultValue List<String> reactions,
        @DefaultValue List<String> retiredReactions,
        @DefaultValue("true") boolean exclusive,
        @DefaultValue("false") boolean endExclusive,
        @DefaultValue List<Duration> rankingWindows,
        @Nullable Duration flushInterval) {
    static final String NAME = "[A-Za-z][A-Za-z0-9_-]{0,31}";

    /** Which items can be liked. */
    public enum Items {
        ANY,
        REGISTERED
    }

    public String routingKeyFor(String name) {
        return routingKey.isEmpty() ? name + ".times.changed" : routingKey;
    }

    public Rules rules() {
        List<String> first = reactions.isEmpty() ? List.of(Rules.THE_LIKE) : reactions.subList(0, 1);
        return new Rules(
                access,
                publicRankings != null ? publicRankings : ids == IdKind.NUMBER,
                !publicLikers ? List.of() : publicReactions.isEmpty() ? first : publicReactions,
                retiredReactions,
                items == Items.REGISTERED,
                selfLikes,
                visitors,
                idPattern.isEmpty() ? null : Pattern.compile(idPattern));
    }

    void check(String name) {
        String setting = "types." + name;
        Checks.require(name.matches(NAME), setting, "needs a name that matches " + NAME);
        Checks.require(
                reactions.isEmpty() || (reactions.size() >= 2 && reactions.size() <= 16),
                setting + ".reactions",
                "takes 2 to 16 names, as in up,down");
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String reaction : reactions) {
            Checks.require(
                    reaction.matches(NAME),
                    setting + ".reactions",
                    "takes names that match " + NAME + ", but has '" + reaction + "'");
            Checks.require(
                    seen.add(reaction), setting + ".reactions", "has '" + reaction + "' twice; names ignore case");
        }
        Map.of(".public-reactions", publicReactions, ".retired-reactions", retiredReactions)
                .forEach((list, names) -> names.forEach(reaction -> Checks.require(
                        seen.contains(reaction),
                        setting + list,
                        "has '" + reaction + "', which is not among likes." + setting + ".reactions")));
        Checks.require(
                rankingWindows.size() <= 4
                        && Set.copyOf(rankingWindows).size() == rankingWindows.size()
                        && rankingWindows.stream()
                                .allMatch(window -> window.toHours() >= 1
                                        && window.compareTo(Duration.ofDays(30)) <= 0
                                        && window.toNanosPart() == 0),
                setting + ".ranking-windows",
                "takes up to 4 different lengths from 1h to 30d, each with its unit, as in 24h,7d");
        if (flushInterval != null) {
            Checks.atLeast(Duration.ofSeconds(1), flushInterval, setting + ".flush-interval");
        }
        Checks.require(!visitors || access == Access.PUBLIC, setting + ".visitors", "needs the access public");
        checkIdPattern(setting + ".id-pattern");
        Checks.require(partitions >= 1 && partitions <= 256, setting + ".partitions", "must be from 1 to 256");
        Checks.require(
                routingKey.matches("[!-~&&[^*#]]{0,255}"),
                setting + ".routing-key",
                "must be at most 255 ASCII characters, without spaces, * or #");
    }

    private void checkIdPattern(String setting) {
        Checks.require(idPattern.isEmpty() || ids == IdKind.TEXT, setting, "is for a type whose ids are text");
        try {
            Pattern.compile(idPattern);
        } catch (PatternSyntaxException malformed) {
            Checks.require(
                    false,
                    setting,
                    "must be in RE2's syntax, which has no look-around or back reference: "
                            + malformed.getDescription());
        }
    }
}
