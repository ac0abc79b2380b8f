package dev.likes.service.admin.transfer;

import dev.likes.service.admin.DatedChanges;
import dev.likes.service.admin.status.Operations;
import dev.likes.service.engine.Bulk;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.IdReader;
import dev.likes.service.model.failure.Explanations;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/** Reads a file whole, or two dumps, then sends the changes the ordinary way of a like. */
@Component
public class Importer {

    /** Each holds a window of rows in the heap, and its file on disk. */
    static final Operations.Limit AT_ONCE = new Operations.Limit(2, "imports");

    private final DatedChanges dated;
    private final IdReader ids;
    private final Operations operations;
    private final Clock clock;

    Importer(DatedChanges dated, IdReader ids, Operations operations, Clock clock) {
        this.ids = ids;
        this.dated = dated;
        this.operations = operations;
        this.clock = clock;
    }

    /** The reply of a catch-up: the likes in each dump, what was done, and the earlier dump's rejected rows. */
    public record CaughtUp(
            long before,
            long after,
            long added,
            long removed,
            long unchanged,
            long rejected,
            List<RowReader.Rejection> rejectedRows) {}

    /** What the operator lets a catch-up do that it would refuse by itself. */
    public record Allowed(OptionalLong maxRemovals, boolean unknownClicks) {}

    public RowReader.Report run(BizType type, InputStream upload, ImportOptions options) throws IOException {
        try (var progress = operations.begin("import", type, "rows read", AT_ONCE);
                var file = Spool.byLike();
                var changes = Spool.byItem()) {
            RowReader rows = read(type, upload, options, file, progress);
            for (Spool.Slice slice : Spool.slicesOf(file)) {
                LatestRows.in(file, slice).values().forEach(ofLike -> ofLike.forEach(changes::add));
            }
            // A type that announces nothing may be at the first step of a migration.
            if (!options.dryRun() && type.events() == BizType.Events.NONE) {
                dated.expectCatchUp(type);
            }
            DatedChanges.Run run = dated.begin(type, options.dryRun());
            return rows.report(send(changes, run, run::apply, options, progress), file.size());
        }
    }

    /** Applies what has happened in another system between two of its dumps, and leaves all other likes alone. */
    public CaughtUp catchUp(BizType type, DumpUpload earlier, DumpUpload later, Allowed allowed, ImportOptions options)
            throws IOException {
        try (var progress = operations.begin("catch-up", type, "rows read", AT_ONCE);
                var before = Spool.byLike();
                var after = Spool.byLike();
                var changes = Spool.byItem()) {
            RowReader earlierRows = readDump("earlier", type, earlier, options, before, progress);
            requireNoRejections(readDump("later", type, later, options, after, progress));
            Difference difference = Difference.between(type, before, after, changes);
            difference.requireFewRemovals(allowed.maxRemovals());
            if (!allowed.unknownClicks()) {
                requireKnownClicks(type);
            }
            if (!options.dryRun()) {
                dated.expectCatchUp(type);
            }
            DatedChanges.Run run = dated.begin(type, options.dryRun());
            RowReader.Report report =
                    earlierRows.report(send(changes, run, run::catchUp, options, progress), changes.size());
            return new CaughtUp(
                    difference.before(),
                    difference.after(),
                    report.added(),
                    report.removed(),
                    report.unchanged(),
                    report.rejected(),
                    report.rejectedRows());
        }
    }

    private void requireKnownClicks(BizType type) {
        if (type.events() == BizType.Events.NONE && !dated.expectsCatchUp(type)) {
            throw Refusal.invalid(
                    "This catch-up could undo users' clicks, as the service has not remembered them: the last import or catch-up"
                            + " is over a day old, or Redis has restarted. If users do not click here yet, repeat with"
                            + " ignore-clicks=true");
        }
    }

    private RowReader read(
            BizType type, InputStream upload, ImportOptions options, Spool spool, Operations.Progress progress)
            throws IOException {
        RowReader rows = RowReader.read(type, upload, options, ids, clock.instant(), change -> {
            spool.add(change);
            progress.advance(1);
        });
        rows.requireAnyUse();
        return rows;
    }

    private RowReader readDump(
            String which,
            BizType type,
            DumpUpload dump,
            ImportOptions options,
            Spool spool,
            Operations.Progress progress)
            throws IOException {
        try {
            RowReader rows = read(type, dump, options, spool, progress);
            dump.requireWhole();
            return rows;
        } catch (Refusal refusal) {
            throw new Refusal(refusal.reason(), "The " + which + " dump is refused. " + refusal.detail(), refusal);
        }
    }

    private static void requireNoRejections(RowReader later) {
        later.firstRejection().ifPresent(row -> {
            throw new Refusal(
                    Reason.INVALID_FILE,
                    "The later dump is refused, as a row that cannot be read would pass for an unlike. Line "
                            + row.line() + ": " + row.reason());
        });
    }

    private static Bulk.Totals send(
            Spool changes,
            DatedChanges.Run run,
            Consumer<List<Change>> step,
            ImportOptions options,
            Operations.Progress progress)
            throws IOException {
        progress.enter(options.dryRun() ? "rows compared" : "rows applied", changes.size());
        try {
            changes.forEachWindow(window -> {
                step.accept(window);
                progress.advance(window.size());
            });
            return run.finish();
        } catch (Refusal | DataAccessException | TransactionException cutOff) {
            if (options.dryRun()) {
                throw cutOff;
            }
            throw new Refusal(
                    cutOff instanceof Refusal refusal ? refusal.reason() : Reason.STORE_UNAVAILABLE,
                    String.format(
                            Locale.ROOT,
                            "%s. The import was cut off, with at least %,d of %,d rows in. Import the same file again; no row counts twice",
                            Explanations.forCallers(cutOff),
                            run.handled(),
                            changes.size()),
                    cutOff);
        }
    }
}
