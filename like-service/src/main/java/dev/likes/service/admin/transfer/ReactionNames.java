package dev.likes.service.admin.transfer;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Which reaction each value of one file's reaction column means: a reaction's own name, or what {@code reactions=} gives. */
final class ReactionNames {

    /** What {@code reactions=} calls the like of a type without reactions. */
    private static final String LIKE = "like";

    private final BizType type;
    private final ValuePairs given;
    private @Nullable String onlyValue;

    ReactionNames(BizType type, ValuePairs given) {
        this.type = type;
        this.given = given;
    }

    static List<String> of(BizType type) {
        return type.reactions().isEmpty() ? List.of(LIKE) : type.reactions().names();
    }

    /** The reaction's id, or none for a row to skip. Unless values are given, an empty one is the like. */
    OptionalInt read(String column, String value) throws BadValue {
        String mapped = given.meaningOf(value);
        if (mapped == null
                && type.reactions().isEmpty()
                && given.meanings().values().stream().noneMatch(LIKE::equalsIgnoreCase)) {
            requireOneValue(column, ValuePairs.plain(value));
            return OptionalInt.of(Reactions.FIRST);
        }
        String name = requireNonNullElse(mapped, value);
        if ((name.isEmpty() && given.isEmpty()) || (type.reactions().isEmpty() && name.equalsIgnoreCase(LIKE))) {
            return OptionalInt.of(Reactions.FIRST);
        }
        Optional<Reactions.Named> reaction = type.reactions().named(name);
        if (reaction.isEmpty() && mapped == null) {
            throw new BadValue(
                    column, value, "is none of " + String.join(", ", of(type)) + ", and reactions= does not map it");
        }
        return reaction.isEmpty()
                ? OptionalInt.empty()
                : OptionalInt.of(reaction.get().id());
    }

    /** Otherwise down votes would become likes. */
    private void requireOneValue(String column, String value) {
        onlyValue = requireNonNullElse(onlyValue, value);
        if (!onlyValue.equalsIgnoreCase(value)) {
            throw new Refusal(
                    Reason.INVALID_FILE,
                    "The column " + column + " has both " + Refusal.quote(onlyValue) + " and " + Refusal.quote(value)
                            + ", but " + type.name()
                            + " has no reactions. Give the type reactions, or say which rows are likes, as in reactions=up:like,down:skip");
        }
    }
}
