package dev.likes.service.admin.transfer;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** An uploaded table: hands over the rows below its header. */
final class CsvFile {

    static final int MAX_ROW_CHARACTERS = 64 * 1024;

    /** A character has up to three bytes. */
    private static final int HEADER_WITHIN_BYTES = Layout.ROWS_SEEN * MAX_ROW_CHARACTERS * 3;

    /** The parser holds a value as it is written, with its quotes doubled, and reads ahead of it. */
    private static final int BUFFER_CHARACTERS = 3 * MAX_ROW_CHARACTERS;

    private final InputStream body;
    private final Layout layout;

    /** Reads only the beginning, and refuses a file that lacks the needed columns. */
    CsvFile(InputStream upload, ColumnNames columns, BiPredicate<Header, List<String>> isARow) throws IOException {
        byte[] start = upload.readNBytes(HEADER_WITHIN_BYTES);
        this.body = new SequenceInputStream(new ByteArrayInputStream(start), upload);
        this.layout = Layout.of(start, columns, isARow);
    }

    Header header() {
        return layout.header();
    }

    /**
     * Hands over each row that has any value, with the line on which it starts.
     *
     * @param looksLikeARow whether these cells, found inside a quoted value, were meant as a row
     */
    void forEachRow(Predicate<List<String>> looksLikeARow, ObjLongConsumer<List<String>> rows) throws IOException {
        long line = 0;
        try (CsvReader<CsvRecord> reader =
                format(layout.separator()).allowUnclosedQuote(false).build(withinLimits(), body)) {
            for (CsvRecord row : reader) {
                line = row.getStartingLineNumber();
                List<String> cells = row.getFields();
                if (line > layout.line() && !cells.stream().allMatch(String::isBlank)) {
                    requireNoSwallowedRow(cells, line, looksLikeARow);
                    rows.accept(cells, line);
                }
            }
        } catch (CsvParseException unreadable) {
            if (unreadable.getCause() instanceof Refusal refusal) {
                throw refusal;
            }
            throw new Refusal(
                    Reason.INVALID_FILE,
                    "The row after line " + line + " has a quote that is never closed, or is longer than "
                            + MAX_ROW_CHARACTERS + " characters",
                    unreadable);
        }
    }

    /** A MySQL client does not quote, so a text that begins with a quote would take the next rows into its value. */
    private void requireNoSwallowedRow(List<String> cells, long line, Predicate<List<String>> looksLikeARow) {
        for (String cell : cells) {
            if (cell.indexOf('\n') >= 0 && cell.lines().skip(1).map(this::split).anyMatch(looksLikeARow)) {
                throw new Refusal(
                        Reason.INVALID_FILE,
                        "A quote on line " + line
                                + " takes the following rows into one value; close or remove it, or leave that column out");
            }
        }
    }

    private List<String> split(String text) {
        return List.of(text.split(Pattern.quote(String.valueOf(layout.separator())), -1));
    }

    static CsvRecordHandler withinLimits() {
        return CsvRecordHandler.of(limits -> limits.maxFields(MAX_ROW_CHARACTERS + 1)
                .maxFieldSize(MAX_ROW_CHARACTERS)
                .maxRecordSize(MAX_ROW_CHARACTERS));
    }

    @SuppressWarnings("removal") // nothing else reads an unquoted dump's text such as: "Hello" she said
    static CsvReader.CsvReaderBuilder format(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .maxBufferSize(BUFFER_CHARACTERS)
                .allowExtraCharsAfterClosingQuote(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }
}
