package dev.likes.service.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.model.Id;
import dev.likes.service.model.ItemCount;
import dev.likes.service.model.UserMark;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.PartitionLocks;
import dev.likes.service.store.UserTable;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;

/** Stores marks on users, each change under a version above all earlier ones. */
@Component
public class MarkWriter {

    private final UserTable table;
    private final Catalog catalog;
    private final PartitionLocks locks;
    private final Clock clock;

    MarkWriter(UserTable table, Catalog catalog, PartitionLocks locks, Clock clock) {
        this.table = table;
        this.catalog = catalog;
        this.locks = locks;
        this.clock = clock;
    }

    /** One committed change, and the version that the store had before it. */
    public record Saved(long previous, long version, List<UserMark> marks) {}

    /** The caller may have seen a version that the store has since dropped, or lost in a restore. */
    public Saved save(List<Id> users, UnaryOperator<UserMark> edit, long seenVersion) {
        return locks.changingCatalog(() -> {
            catalog.lock();
            long previous = table.lastVersion();
            long next = ItemCount.versionAfter(Math.max(previous, seenVersion), clock.instant());
            LongFunction<UserMark> old =
                    table.marks(users.stream().map(Id::number).toList());
            List<UserTable.Row> rows = new ArrayList<>();
            for (Id user : users) {
                UserMark mark = edit.apply(old.apply(user.number()));
                String name = mark.blocked() ? requireNonNullElse(user.name(), "") : "";
                rows.add(new UserTable.Row(user.number(), mark.blocked(), mark.tokensFrom(), next, name));
            }
            table.save(rows);
            return new Saved(
                    previous, next, rows.stream().map(UserTable.Row::mark).toList());
        });
    }
}
