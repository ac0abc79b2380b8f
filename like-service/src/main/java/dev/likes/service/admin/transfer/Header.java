package dev.likes.service.admin.transfer;

import static java.util.Objects.requireNonNull;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which cell of a row holds what. */
final class Header {

    /** The columns that an import uses, each with its spellings, the preferred one first. */
    enum Column {
        BIZ_ID("bizid"),
        USER_ID("userid"),
        LIKED_AT("likedat", "createtime", "createdat"),
        LIKED("liked"),
        BIZ_TYPE("biztype"),
        REACTION("reaction"),
        OWNER("owner", "ownerid"),
        STATE("state"),
        INTO("into");

        private final String spellings;

        Column(String... spellings) {
            this.spellings = String.join(" ", spellings);
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        Stream<String> usualNames() {
            return Stream.of(spellings.split(" "));
        }
    }

    private final List<String> names;
    private final ColumnNames wanted;
    private final Map<Column, Integer> places = new EnumMap<>(Column.class);

    /** Reads a row as if it were the header. */
    Header(List<String> cells, ColumnNames wanted) {
        this.names = cells.stream().map(String::strip).toList();
        this.wanted = wanted;
        List<String> plain = plainNames();
        for (Column column : wanted.table().columns()) {
            wanted.spellings(column).stream()
                    .filter(plain::contains)
                    .findFirst()
                    .ifPresent(name -> places.put(column, plain.indexOf(name)));
        }
    }

    /** For a file without one: each column is named by its place. */
    static Header ofPlaces(int width, ColumnNames wanted) {
        return new Header(
                IntStream.rangeClosed(1, width).mapToObj(Integer::toString).toList(), wanted);
    }

    /** Which of the needed columns it lacks. */
    List<String> missing() {
        return wanted.table().columns().stream()
                .filter(column -> wanted.isNeeded(column) && !has(column))
                .map(wanted::describe)
                .toList();
    }

    void requireNoRepeats() {
        List<String> plain = plainNames();
        for (int place : places.values()) {
            if (plain.lastIndexOf(plain.get(place)) != place) {
                throw new Refusal(
                        Reason.INVALID_FILE,
                        "The header has the column " + Refusal.quote(names.get(place)) + " twice; remove one");
            }
        }
    }

    void requireFor(Column column, String option, ValuePairs values) {
        if (!values.isEmpty() && !has(column)) {
            throw new Refusal(
                    Reason.INVALID_FILE,
                    option + "= is given, but the file has no " + column.label() + " column; name it with columns="
                            + column.label() + ":…");
        }
    }

    boolean has(Column column) {
        return places.containsKey(column);
    }

    /** The column's name as the file spells it. */
    String name(Column column) {
        return has(column) ? (wanted.hasHeader() ? "" : "column ") + names.get(requireNonNull(places.get(column))) : "";
    }

    /** The column's cleaned value in this row; empty if the file has no such column. */
    String value(Column column, List<String> row) {
        return Cells.clean(cell(column, row));
    }

    /** The same as it stands in the file. */
    String cell(Column column, List<String> row) {
        Integer place = places.get(column);
        return place == null || place >= row.size() ? "" : row.get(place);
    }

    List<String> names() {
        return names;
    }

    List<String> ignored() {
        return IntStream.range(0, names.size())
                .filter(place -> !places.containsValue(place))
                .mapToObj(names::get)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** A row with a separator too many or too few has its values in the wrong columns. Empty cells at its end do no harm. */
    void requireFits(List<String> row) throws BadValue {
        int named = names.size();
        while (names.get(named - 1).isEmpty()) {
            named--;
        }
        boolean overflows = row.size() > names.size()
                && !row.subList(names.size(), row.size()).stream().allMatch(String::isBlank);
        if (overflows || row.size() < named) {
            throw new BadValue("The row has " + row.size() + " values, but "
                    + (wanted.hasHeader() ? "the header has " : "most rows have ") + named);
        }
    }

    private List<String> plainNames() {
        return names.stream().map(ColumnNames::plain).toList();
    }
}
