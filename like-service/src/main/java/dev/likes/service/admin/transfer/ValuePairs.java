package dev.likes.service.admin.transfer;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What an option such as {@code reactions=1:up,-1:down} says that a column's values mean. Values ignore case. */
record ValuePairs(Map<String, String> meanings) {

    /** The meaning that leaves a row out. */
    static final String SKIP = "skip";

    /** The text may be empty. Each meaning must be one of the {@code known}, or {@link #SKIP}. */
    static ValuePairs parse(String option, String text, List<String> known) {
        Map<String, String> meanings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String pair : text.isBlank() ? new String[0] : text.split(",", -1)) {
            int colon = pair.lastIndexOf(':');
            String meaning = pair.substring(colon + 1).strip();
            if (colon < 0 || meanings.put(plain(Cells.clean(pair.substring(0, colon))), meaning) != null) {
                throw Refusal.invalid(option
                        + " takes pairs of the file's value, a colon and its meaning, with each value once, but has "
                        + Refusal.quote(pair));
            }
            if (!meaning.equalsIgnoreCase(SKIP) && known.stream().noneMatch(meaning::equalsIgnoreCase)) {
                throw new Refusal(
                        option.equals("reactions") ? Reason.UNKNOWN_REACTION : Reason.INVALID_REQUEST,
                        option + " maps a value to " + Refusal.quote(meaning) + ", which is none of "
                                + String.join(", ", known) + " or " + SKIP);
            }
        }
        return new ValuePairs(meanings);
    }

    boolean isEmpty() {
        return meanings.isEmpty();
    }

    @Nullable
    String meaningOf(String value) {
        return meanings.isEmpty() ? null : meanings.get(plain(value));
    }

    /** A data frame writes 1 as 1.0, a query string loses the plus of +1, and a database's client doubles backslashes. */
    static String plain(String value) {
        return value.replaceFirst("^\\+?(-?\\d+)(?:\\.0+)?$", "$1").replace("\\\\", "\\");
    }
}
