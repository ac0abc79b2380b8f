package dev.likes.service.admin.transfer;

import dev.likes.service.admin.transfer.Header.Column;
import dev.likes.service.model.failure.Refusal;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a file's header may call each column. Names ignore case, spaces, hyphens and underscores.
 *
 * @param given another system's names, which take the place of the usual ones
 * @param hasHeader without one, the given names are places from 1
 */
record ColumnNames(Table table, Map<Column, String> given, boolean hasHeader) {

    private static final String PLACE = "[1-9]\\d{0,3}";

    private static final Pattern NOISE = Pattern.compile("[\\s\\p{Z}\\u200B\\uFEFF_`\"-]");

    /** From text such as {@code biz_id:movieId,liked_at:timestamp}, which may be empty. {@code header} is null if the caller has not said. */
    static ColumnNames parse(Table table, String text, @Nullable Boolean header) {
        Map<Column, String> given = new EnumMap<>(Column.class);
        for (String pair : text.isBlank() ? new String[0] : text.split(",", -1)) {
            String[] sides = pair.split(":", 2);
            Column column = table.columns().stream()
                    .filter(candidate -> plain(candidate.label()).equals(plain(sides[0])))
                    .findFirst()
                    .orElse(null);
            if (column == null || sides.length < 2 || plain(sides[1]).isEmpty()) {
                throw Refusal.invalid("columns takes pairs such as biz_id:movieId, with one of "
                        + table.columns().stream().map(Column::label).toList()
                        + " before the colon, but has " + Refusal.quote(pair));
            }
            if (isTaken(given, plain(sides[1])) || given.put(column, sides[1].strip()) != null) {
                throw Refusal.invalid("columns names a column twice, at " + Refusal.quote(pair));
            }
        }
        var columns = new ColumnNames(table, given, header == null || header);
        long places =
                given.values().stream().filter(name -> name.matches(PLACE)).count();
        // A row of data with those numbers would pass for the header.
        if (header == null && places > 0) {
            throw Refusal.invalid(
                    "columns has a number; add header=false if it is a place, or header=true if it is a name");
        }
        if (!columns.hasHeader() && (places < given.size() || !given.keySet().containsAll(table.needed()))) {
            throw Refusal.invalid("With header=false, columns must give places from 1, as in biz_id:2,user_id:3");
        }
        return columns;
    }

    ColumnNames usual() {
        return new ColumnNames(table, Map.of(), true);
    }

    /** A name without what is ignored in it. */
    static String plain(String name) {
        return NOISE.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** The column's plain names, the preferred one first. */
    List<String> spellings(Column column) {

        String name = given.get(column);
        return name != null
                ? List.of(plain(name))
                : column.usualNames().filter(usual -> !isTaken(given, usual)).toList();
    }

    boolean isNeeded(Column column) {
        return table.needed().contains(column) || given.containsKey(column);
    }

    /** For a message. */
    String describe(Column column) {
        String name = given.get(column);
        return name == null ? column.label() : Refusal.quote(name) + " (for " + column.label() + ")";
    }

    private static boolean isTaken(Map<Column, String> given, String plainName) {
        return given.values().stream().map(ColumnNames::plain).anyMatch(plainName::equals);
    }
}
