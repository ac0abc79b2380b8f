package dev.likes.service.admin.transfer;

import dev.likes.service.admin.transfer.Header.Column;
import dev.likes.service.engine.Bulk;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one import into changes, and keeps count of those that it skips and rejects. */
public final class RowReader {

    static final int REJECTIONS_SHOWN = 100;

    private final BizType type;
    private final Header header;
    private final Times times;
    private final IdReader ids;
    private final TypeNames types;
    private final ReactionNames reactions;
    private final List<Rejection> rejections = new ArrayList<>();
    private @Nullable String firstSkip;
    private long taken;
    private long skipped;
    private long rejected;

    record Rejection(long line, String reason) {}

    /** The reply of an import. {@code rejectedRows} has the first of them. */
    public record Report(
            long added,
            long removed,
            long unchanged,
            long skipped,
            long rejected,
            List<Rejection> rejectedRows,
            List<String> ignoredColumns) {}

    private RowReader(BizType type, Header header, ImportOptions options, IdReader ids, Instant now) {
        this.type = type;
        this.header = header;
        this.ids = ids;
        this.times = new Times(options.zone(), options.dateOrder(), now);
        this.types = options.types();
        this.reactions = new ReactionNames(type, options.reactions());
        header.requireFor(Column.BIZ_TYPE, "types", types.given());
        header.requireFor(Column.REACTION, "reactions", options.reactions());
    }

    /** Reads a whole file, and hands over the change of each row that it neither skips nor rejects. */
    static RowReader read(
            BizType type,
            InputStream upload,
            ImportOptions options,
            IdReader ids,
            Instant now,
            Consumer<Change> changes)
            throws IOException {
        Function<Header, RowReader> readerOf = header -> new RowReader(type, header, options, ids, now);
        var file = new CsvFile(
                upload,
                options.columns(),
                (header, row) -> readerOf.apply(header).looksLikeARow(row));
        RowReader rows = readerOf.apply(file.header());
        file.forEachRow(rows::looksLikeARow, (row, line) -> {
            Change change = rows.read(row, line);
            if (change != null) {
                changes.accept(change);
            }
        });
        return rows;
    }

    /** A file with rows, of which none applies, has been misread or is the wrong one. */
    void requireAnyUse() {
        if (taken == 0 && skipped + rejected > 0) {
            throw new Refusal(
                    Reason.INVALID_FILE,
                    "No row of the file can be imported into " + type.name() + "."
                            + (skipped == 0 ? "" : " Skipped: " + skipped + ", the first as " + firstSkip + ".")
                            + firstRejection()
                                    .map(row -> " Rejected: " + rejected + ", the first on line " + row.line() + ": "
                                            + row.reason())
                                    .orElse(""));
        }
    }

    private @Nullable Change read(List<String> row, long line) {
        try {
            header.requireFits(row);
            if (header.has(Column.BIZ_TYPE)
                    && !types.isOurs(header.name(Column.BIZ_TYPE), header.value(Column.BIZ_TYPE, row))) {
                return skip(Column.BIZ_TYPE, row, "; types= can map that value to " + type.name());
            }
            Id item = item(row);
            Id user = user(row);
            OptionalInt reaction = reactions.read(header.name(Column.REACTION), header.value(Column.REACTION, row));
            if (reaction.isEmpty()) {
                return skip(Column.REACTION, row, ", which reactions= maps to skip");
            }
            boolean liked =
                    !header.has(Column.LIKED) || Cells.flag(header.name(Column.LIKED), header.value(Column.LIKED, row));
            long at = times.read(header.name(Column.LIKED_AT), header.value(Column.LIKED_AT, row));
            taken++;
            return new Change(item, user, liked, at, Change.Cause.IMPORT).ofReaction(reaction.getAsInt());
        } catch (BadValue bad) {
            if (rejected++ < REJECTIONS_SHOWN) {
                rejections.add(new Rejection(line, bad.reason()));
            }
            return null;
        }
    }

    /** Almost any text is a text id, so there it also takes the right number of values. */
    private boolean looksLikeARow(List<String> cells) {
        try {
            if (type.ids() == IdKind.TEXT && ids.userIds() == IdKind.TEXT) {
                header.requireFits(cells);
            }
            item(cells);
            user(cells);
            return true;
        } catch (BadValue no) {
            return false;
        }
    }

    /** Of the changes that were asked for, those that came to nothing are unchanged. */
    Report report(Bulk.Totals totals, long asked) {
        long unchanged = asked - totals.added() - totals.removed();
        return new Report(totals.added(), totals.removed(), unchanged, skipped, rejected, rejections, header.ignored());
    }

    Optional<Rejection> firstRejection() {
        return rejections.stream().findFirst();
    }

    private @Nullable Change skip(Column column, List<String> row, String why) {
        if (skipped++ == 0) {
            firstSkip = "its " + header.name(column) + " is " + Refusal.quote(header.value(column, row)) + why;
        }
        return null;
    }

    private Id item(List<String> row) throws BadValue {
        return new IdCells(header, ids).item(type, Column.BIZ_ID, row);
    }

    private Id user(List<String> row) throws BadValue {
        return new IdCells(header, ids).user(Column.USER_ID, row);
    }
}
