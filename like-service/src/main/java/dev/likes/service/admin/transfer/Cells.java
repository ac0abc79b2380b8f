package dev.likes.service.admin.transfer;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.Id;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads ids and flags as spreadsheets and database clients write them, and never guesses. */
final class Cells {

    /** Spaces of any kind around a value, quotes after such a space, and the wrappers that keep a spreadsheet from rounding it. */
    private static final Pattern WRAPPED = Pattern.compile(
            "[\\s\\p{Z}\\u200B\\uFEFF]*+(?:=?\"(.*)\"|'?(.*?))[\\s\\p{Z}\\u200B\\uFEFF]*", Pattern.DOTALL);

    private static final int MAX_LENGTH = 100;
    private static final Pattern EXPONENT = Pattern.compile("\\d+([.,]\\d+)?[eE]\\+?\\d+");

    /**
     * A double holds 15 digits exactly, so with no more than that, a trailing ".0" has lost nothing. "42.000" may be
     * forty-two thousand.
     */
    private static final Pattern WHOLE_DECIMAL = Pattern.compile("(?!\\d{1,3}[.,]000$)(\\d{1,15})[.,]0+");

    private static final Set<String> ABSENT = Set.of("", "null", "\\n");
    private static final Set<String> TRUE = Set.of("true", "1", "1.0", "t", "yes", "y");
    private static final Set<String> FALSE = Set.of("false", "0", "0.0", "f", "no", "n");

    private Cells() {}

    /** The value without its padding; empty if there is none, or it is a database's NULL. */
    static String clean(String cell) {
        if (cell.length() > MAX_LENGTH) {
            return cell.strip();
        }
        if (!cell.isEmpty() && isDigit(cell.charAt(0)) && isDigit(cell.charAt(cell.length() - 1))) {
            return cell;
        }
        Matcher wrapped = WRAPPED.matcher(cell);
        String value = wrapped.matches() ? requireNonNullElse(wrapped.group(1), wrapped.group(2)) : cell;
        return ABSENT.contains(value.toLowerCase(Locale.ROOT)) ? "" : value;
    }

    static long id(String column, String value) throws BadValue {
        OptionalLong id = Id.numberIn(value);
        if (id.isPresent()) {
            return id.getAsLong();
        }
        if (value.isEmpty()) {
            throw new BadValue(column + " is empty");
        }
        Matcher decimal = WHOLE_DECIMAL.matcher(value);
        if (decimal.matches()) {
            return id(column, decimal.group(1));
        }
        if (EXPONENT.matcher(value).matches()) {
            throw new BadValue(
                    column, value, "has been rounded by a spreadsheet; export again with that column as text");
        }
        throw new BadValue(column, value, "is not a whole number from 1 to " + Long.MAX_VALUE + " in plain digits");
    }

    static boolean flag(String column, String value) throws BadValue {
        String word = value.toLowerCase(Locale.ROOT);
        if (!TRUE.contains(word) && !FALSE.contains(word)) {
            throw new BadValue(column, value, "is neither true (or 1) nor false (or 0)");
        }
        return TRUE.contains(word);
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
