package dev.likes.service.admin.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a file is laid out, as its first rows show.
 *
 * @param line that of the header, or 0 if there is none
 */
record Layout(char separator, Header header, long line) {

    static final int ROWS_SEEN = 20;

    private static final List<Character> SEPARATORS = List.of('\t', ',', ';', '|');
    private static final Pattern COPY = Pattern.compile("(?m)^COPY .* FROM stdin;");

    /** @param isARow whether these cells can be read as a row under that header */
    static Layout of(byte[] start, ColumnNames columns, BiPredicate<Header, List<String>> isARow) throws IOException {
        if (COPY.matcher(new String(start, UTF_8)).find()) {
            throw invalid("The file is a PostgreSQL dump with a COPY … FROM stdin block, and not a table;"
                    + " export the table with psql's \\copy … TO 'likes.csv' CSV HEADER");
        }
        Map<Character, List<CsvRecord>> readings = new LinkedHashMap<>();
        for (char separator : SEPARATORS) {
            readings.put(separator, firstRows(start, separator));
        }
        if (readings.values().stream().allMatch(List::isEmpty)) {
            throw invalid("The file is empty, or its first row is longer than " + CsvFile.MAX_ROW_CHARACTERS
                    + " characters"
                    + (columns.hasHeader()
                            ? "; it needs a header with " + columns.table().describeNeeded()
                            : ""));
        }
        return columns.hasHeader() ? byHeader(readings, columns) : byRows(readings, columns, isARow);
    }

    private static Layout byHeader(Map<Character, List<CsvRecord>> readings, ColumnNames columns) {
        Layout best = likeliestHeader(readings, columns);
        if (!best.header.missing().isEmpty()) {
            throw invalid("The file lacks " + String.join(" and ", best.header.missing())
                    + ". It must be CSV text, with a header among its first " + ROWS_SEEN
                    + " rows that names " + columns.table().describeNeeded()
                    + ", or what columns= gives for them; line " + best.line + " is "
                    + Refusal.quote(String.join(String.valueOf(best.separator), best.header.names()))
                    + ". A file without a header needs header=false");
        }
        best.header.requireNoRepeats();
        return best;
    }

    private static Layout likeliestHeader(Map<Character, List<CsvRecord>> readings, ColumnNames columns) {
        return readings.entrySet().stream()
                .flatMap(reading -> reading.getValue().stream()
                        .map(row -> new Layout(
                                reading.getKey(), new Header(row.getFields(), columns), row.getStartingLineNumber())))
                .min(Comparator.comparingInt(
                                (Layout each) -> each.header.missing().size())
                        .thenComparingLong(Layout::line))
                .orElseThrow();
    }

    /** The separator under which most rows can be read. No id holds a tab, so a tab wins a tie. */
    private static Layout byRows(
            Map<Character, List<CsvRecord>> readings, ColumnNames columns, BiPredicate<Header, List<String>> isARow) {
        Layout named = likeliestHeader(readings, columns.usual());
        if (named.header.missing().size() < columns.table().needed().size()) {
            throw invalid("header=false is given, but line " + named.line + " is a header; leave the option out");
        }
        NavigableMap<Long, List<Layout>> byScore = new TreeMap<>();
        readings.forEach((separator, rows) -> {
            Header header = Header.ofPlaces(commonestWidth(rows), columns);
            if (header.missing().isEmpty()) {
                long readable = rows.stream()
                        .filter(row -> isARow.test(header, row.getFields()))
                        .count();
                byScore.computeIfAbsent(readable, score -> new ArrayList<>()).add(new Layout(separator, header, 0));
            }
        });
        if (byScore.isEmpty()) {
            throw invalid("The file's first rows have fewer values than the places in columns= need");
        }
        List<Layout> best = byScore.lastEntry().getValue();
        if (best.size() > 1 && best.get(0).separator != '\t' && byScore.lastKey() > 0) {
            throw invalid("The file's separator could be '" + best.get(0).separator + "' or '" + best.get(1).separator
                    + "'; add a header row, which settles that");
        }
        return best.get(0);
    }

    private static int commonestWidth(List<CsvRecord> rows) {
        return rows.stream().collect(groupingBy(CsvRecord::getFieldCount, Collectors.counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    private static List<CsvRecord> firstRows(byte[] start, char separator) throws IOException {
        List<CsvRecord> rows = new ArrayList<>();
        try (CsvReader<CsvRecord> reader =
                CsvFile.format(separator).build(CsvFile.withinLimits(), new ByteArrayInputStream(start))) {
            reader.stream().limit(ROWS_SEEN).forEach(rows::add);
        } catch (CsvParseException notThisSeparator) {
            // Its rows so far are still candidates.
        }
        return rows;
    }

    private static Refusal invalid(String detail) {
        return new Refusal(Reason.INVALID_FILE, detail);
    }
}
