package dev.likes.service.admin.transfer;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text id in a cell. An id that a spreadsheet would run, or that an import would take for something else, is written
 * with an apostrophe in front. So is such an id behind apostrophes of its own, which keeps every id distinct.
 */
final class TextCells {
    private static final String NULLS = "NULL|\\\\N";
    private static final String ROUNDED = "\\d(?:[.,]\\d+)?E\\+\\d+";
    private static final String NOT_UTF8 = ".*\\uFFFD.*";
    private static final String FORMULA = "[=+\\-@＝＋－＠]";
    private static final Pattern NEEDS_APOSTROPHE =
            Pattern.compile("'*(?:" + FORMULA + ".*|" + NULLS + "|" + ROUNDED + "|" + NOT_UTF8 + ")", Pattern.DOTALL);
    /** Where the separator is a semicolon, a cell starts there, as quotes that open after a comma count for nothing. */
    private static final Pattern INNER_FORMULA = Pattern.compile(";(?=['\" ]*+" + FORMULA + ")");

    private static final Pattern INNER_APOSTROPHE = Pattern.compile(";'(?=['\" ]*+" + FORMULA + ")");
    private static final Pattern ABSENT = Pattern.compile("|" + NULLS);
    private static final Pattern EXPONENT = Pattern.compile(ROUNDED);

    /** A formula that keeps a spreadsheet from changing a value; or quotes after a space, which the parser leaves on. */
    private static final Pattern WRAPPED = Pattern.compile("(?:\\s*=|\\s+)\"(.*)\"\\s*");

    private static final Pattern PADDING = Pattern.compile("^[\\s\\p{Z}\\uFEFF]++|(?<![\\s\\p{Z}])[\\s\\p{Z}]++$");

    private TextCells() {}

    static String write(String id) {
        return (NEEDS_APOSTROPHE.matcher(id).matches() ? "'" : "")
                + INNER_FORMULA.matcher(id).replaceAll(";'");
    }

    /** Whether a cell has no id: it is empty, or a database's NULL. */
    static boolean isAbsent(String cell) {
        return ABSENT.matcher(PADDING.matcher(cell).replaceAll("")).matches();
    }

    static String read(String column, String cell) throws BadValue {
        Matcher wrapped = WRAPPED.matcher(cell);
        String value = INNER_APOSTROPHE
                .matcher(
                        wrapped.matches()
                                ? wrapped.group(1)
                                : PADDING.matcher(cell).replaceAll(""))
                .replaceAll(";");
        if (value.startsWith("'") && NEEDS_APOSTROPHE.matcher(value).matches()) {
            return value.substring(1);
        }
        if (ABSENT.matcher(value).matches()) {
            throw new BadValue(column + " is empty");
        }
        if (EXPONENT.matcher(value).matches()) {
            throw new BadValue(
                    column, value, "has been rounded by a spreadsheet; export again with that column as text");
        }
        if (value.indexOf('\uFFFD') >= 0) {
            throw new BadValue(column, value, "is not UTF-8; save the file as UTF-8");
        }
        return value;
    }
}
