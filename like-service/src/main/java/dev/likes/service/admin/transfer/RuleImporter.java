package dev.likes.service.admin.transfer;

import dev.likes.service.admin.jobs.Job;
import dev.likes.service.admin.jobs.Jobs;
import dev.likes.service.admin.rules.Blocks;
import dev.likes.service.admin.rules.ItemEdit;
import dev.likes.service.admin.rules.ItemRules;
import dev.likes.service.admin.status.Operations;
import dev.likes.service.admin.transfer.Header.Column;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.StreamUtils;

/** Imports items with their owners and states, and blocked users. It reads a file whole first, so one that is refused changes nothing. */
@Component
public class RuleImporter {

    private static final int ROWS_PER_STEP = 1000;

    private final ItemRules rules;
    private final Blocks blocks;
    private final Jobs jobs;
    private final IdReader ids;
    private final Operations operations;

    RuleImporter(ItemRules rules, Blocks blocks, Jobs jobs, IdReader ids, Operations operations) {
        this.rules = rules;
        this.blocks = blocks;
        this.jobs = jobs;
        this.ids = ids;
        this.operations = operations;
    }

    /** The reply. {@code rejectedRows} has the first of them. */
    public record RulesImported(
            long updated, long rejected, List<RowReader.Rejection> rejectedRows, List<String> ignoredColumns) {}

    /** Reads one kind of row. */
    private interface Rows<T> {
        T read(IdCells cells, List<String> row) throws BadValue;
    }

    private record Line<T>(long number, T row) {}

    /** What a reading of the file has found. */
    private static final class Tally {
        final List<RowReader.Rejection> rejections = new ArrayList<>();
        long rows;
        long rejected;

        void reject(long line, String reason) {
            if (rejected++ < RowReader.REJECTIONS_SHOWN) {
                rejections.add(new RowReader.Rejection(line, reason));
            }
        }
    }

    private record ItemRow(ItemEdit edit, @Nullable Id into) {}

    public RulesImported items(BizType type, InputStream upload, Map<String, String[]> query) throws IOException {
        return run(
                type,
                Table.ITEMS,
                upload,
                query,
                (cells, row) -> itemIn(type, cells, row),
                row -> row.edit().item(),
                step -> {
                    Futures.await(
                            rules.set(type, step.stream().map(ItemRow::edit).toList(), Deadline.forOperation()));
                    for (ItemRow row : step) {
                        if (row.into() != null) {
                            Futures.await(
                                    jobs.start(Job.mergingItems(type, row.edit().item(), row.into()), type, false));
                        }
                    }
                });
    }

    public RulesImported blocks(InputStream upload, Map<String, String[]> query) throws IOException {
        return run(
                null,
                Table.BLOCKS,
                upload,
                query,
                (cells, row) -> cells.user(Column.USER_ID, row),
                user -> user,
                step -> Futures.await(blocks.set(step, true)));
    }

    /** Among the rows of one id, the last stands. */
    private <T> RulesImported run(
            @Nullable BizType type,
            Table table,
            InputStream upload,
            Map<String, String[]> query,
            Rows<T> rows,
            Function<T, Id> idOf,
            Consumer<List<T>> apply)
            throws IOException {
        ColumnNames columns = ImportOptions.columnsOf(table, query);
        boolean dryRun = ImportOptions.flag(query, "dry-run");
        try (var progress = operations.begin("import", type, "rows read", Importer.AT_ONCE);
                FileChannel file = TemporaryFiles.open()) {
            TemporaryFiles.copy(upload, file);
            RulesImported planned = read(file, columns, rows, new Tally(), line -> progress.advance(1), () -> {});
            if (dryRun) {
                return planned;
            }
            progress.enter("rows applied", planned.updated());
            var tally = new Tally();
            Map<Id, Line<T>> step = new LinkedHashMap<>();
            Runnable endStep = () -> {
                apply(List.copyOf(step.values()), apply, tally);
                progress.advance(step.size());
                step.clear();
            };
            return read(
                    file,
                    columns,
                    rows,
                    tally,
                    line -> {
                        if (step.size() == ROWS_PER_STEP || step.containsKey(idOf.apply(line.row()))) {
                            endStep.run();
                        }
                        step.put(idOf.apply(line.row()), line);
                    },
                    endStep);
        }
    }

    /** Only the service knows that a row meets a merge. Halving the step finds that row, as a repeat of the others changes nothing. */
    private static <T> void apply(List<Line<T>> step, Consumer<List<T>> apply, Tally tally) {
        try {
            if (!step.isEmpty()) {
                apply.accept(step.stream().map(Line::row).toList());
            }
        } catch (Refusal refusal) {
            if (refusal.reason() != Reason.ALREADY_MERGED) {
                throw refusal;
            } else if (step.size() == 1) {
                tally.reject(step.get(0).number(), refusal.detail());
            } else {
                Chunks.of(step, (step.size() + 1) / 2).forEach(half -> apply(half, apply, tally));
            }
        }
    }

    private <T> RulesImported read(
            FileChannel upload, ColumnNames columns, Rows<T> rows, Tally tally, Consumer<Line<T>> taken, Runnable atEnd)
            throws IOException {
        BiPredicate<Header, List<String>> isARow = (header, row) -> whyNot(rows, header, row, value -> {}) == null;
        var file = new CsvFile(StreamUtils.nonClosing(Channels.newInputStream(upload.position(0))), columns, isARow);
        file.forEachRow(row -> isARow.test(file.header(), row), (row, line) -> {
            tally.rows++;
            String reason = whyNot(rows, file.header(), row, value -> taken.accept(new Line<>(line, value)));
            if (reason != null) {
                tally.reject(line, reason);
            }
        });
        atEnd.run();
        if (tally.rows > 0 && tally.rejected == tally.rows) {
            RowReader.Rejection first = tally.rejections.get(0);
            throw new Refusal(
                    Reason.INVALID_FILE,
                    "No row of the file can be imported. Line " + first.line() + ": " + first.reason());
        }
        return new RulesImported(
                tally.rows - tally.rejected,
                tally.rejected,
                tally.rejections,
                file.header().ignored());
    }

    /** Hands the row over and returns null, unless it is rejected. */
    private <T> @Nullable String whyNot(Rows<T> rows, Header header, List<String> row, Consumer<T> taken) {
        try {
            header.requireFits(row);
            taken.accept(rows.read(new IdCells(header, ids), row));
            return null;
        } catch (BadValue bad) {
            return bad.reason();
        }
    }

    /** An empty owner is none, and an empty state leaves the item's as it is. */
    private static ItemRow itemIn(BizType type, IdCells cells, List<String> row) throws BadValue {
        Header header = cells.header();
        Id item = cells.item(type, Column.BIZ_ID, row);
        Id owner = !header.has(Column.OWNER)
                ? null
                : cells.isAbsent(cells.ids().userIds(), Column.OWNER, row) ? Id.NO_USER : cells.user(Column.OWNER, row);
        String name = header.value(Column.STATE, row).toLowerCase(Locale.ROOT);
        ItemRule.State state = ItemEdit.stateNamed(name);
        if (state == null && !name.isEmpty() && !name.equals("merged")) {
            throw new BadValue(
                    header.name(Column.STATE),
                    name,
                    "is none of " + String.join(", ", ItemEdit.STATES) + " and merged");
        }
        Id into = cells.isAbsent(type.ids(), Column.INTO, row) ? null : cells.item(type, Column.INTO, row);
        if (name.equals("merged") != (into != null) || item.equals(into)) {
            throw new BadValue("A row has the state merged exactly if it has another item in the column into");
        }
        return new ItemRow(new ItemEdit(item, owner, state), into);
    }
}
