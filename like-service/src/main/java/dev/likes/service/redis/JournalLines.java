package dev.likes.service.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.likes.service.model.Change;
import dev.likes.service.model.Change.Cause;
import dev.likes.service.model.Checkpoint;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.LikeNames;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.failure.Outage;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * The text of a journal entry: for each change, {@code <bizId> <userId> <action>}, all joined by spaces. An action is
 * {@code +} or {@code -}, the cause's initial, and the time in epoch milliseconds unless it is the entry's own. Any of
 * these may follow:
 *
 * <pre>
 * ;r=-3     the id of a reaction after the first
 * ;s        this removal is the first half of a switch
 * ;i=YQ     the item's name, in base64url
 * ;u=Yg     the user's name, likewise
 * ;t=l,9   it is no like, but the item's new rule, as {@link RuleTexts} writes it
 * </pre>
 *
 * Unflushed entries outlive an upgrade, so this format may only be added to.
 */
final class JournalLines {
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private JournalLines() {}

    /** Without the reaction's {@link #mark}, which the script adds. */
    static String action(Change change) {
        String cause = switch (change.cause()) {
            case USER -> "u";
            case IMPORT -> "i";
            case REMOVAL -> "r";
        };
        return (change.liked() ? "+" : "-")
                + cause
                + (change.at() == Change.NOW ? "" : change.at())
                + (change.rule() == null ? "" : ";t=" + RuleTexts.of(change.rule()))
                + name(";i=", change.names().item())
                + name(";u=", change.names().user());
    }

    static String mark(int reaction) {
        return reaction == Reactions.FIRST ? "" : ";r=" + reaction;
    }

    /** Adds the changes of the entries that end a script's reply. Returns the last one's id, or {@code after} if there is none. */
    static Checkpoint read(Reply reply, Checkpoint after, List<Change> changes) {
        Checkpoint last = after;
        while (reply.hasNext()) {
            last = Checkpoint.parse(reply.text());
            changes.addAll(parse(last, reply.text()));
        }
        return last;
    }

    private static List<Change> parse(Checkpoint entry, String text) {
        List<Change> changes = new ArrayList<>();
        for (var words = new StringTokenizer(text, " "); words.hasMoreTokens(); ) {
            var key = new LikeKey(Long.parseLong(words.nextToken()), Long.parseLong(words.nextToken()));
            changes.add(parseAction(key, words.nextToken(), entry.millis()));
        }
        return changes;
    }

    private static Change parseAction(LikeKey key, String action, long entryTime) {
        var parts = new StringTokenizer(action, ";");
        String head = parts.nextToken();
        Cause cause = switch (head.charAt(1)) {
            case 'i' -> Cause.IMPORT;
            case 'r' -> Cause.REMOVAL;
            default -> Cause.USER;
        };
        long at = head.length() > 2 ? Long.parseLong(head, 2, head.length(), 10) : entryTime;
        int reaction = Reactions.FIRST;
        boolean switched = false;
        LikeNames names = LikeNames.NONE;
        ItemRule rule = null;
        while (parts.hasMoreTokens()) {
            String part = parts.nextToken();
            switch (part.charAt(0)) {
                case 'r' -> reaction = Integer.parseInt(part.substring(2));
                case 's' -> switched = true;
                case 't' -> rule = RuleTexts.parse(part.substring(2));
                case 'i' -> names = new LikeNames(decoded(part.substring(2)), names.user());
                case 'u' -> names = new LikeNames(names.item(), decoded(part.substring(2)));
                default -> throw new Outage("The journal has a change that only a newer release can store", null);
            }
        }
        return rule != null
                ? new Change(key.bizId(), rule, names)
                : new Change(key, head.charAt(0) == '+', at, cause, reaction, names, switched);
    }

    private static String name(String mark, @Nullable String text) {
        return text == null ? "" : mark + encoded(text);
    }

    static String encoded(String text) {
        return BASE64.encodeToString(text.getBytes(UTF_8));
    }

    static String decoded(String base64) {
        return new String(Base64.getUrlDecoder().decode(base64), UTF_8);
    }
}
