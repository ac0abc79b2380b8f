package dev.likes.service.admin.transfer;

import dev.likes.service.admin.transfer.Header.Column;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.IdKind;
import dev.likes.service.model.IdReader;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the ids in a file's rows. */
record IdCells(Header header, IdReader ids) {

    Id item(BizType type, Column column, List<String> row) throws BadValue {
        return id(column, row, type.ids(), text -> ids.tryItem(type, text), () -> IdReader.itemRule(type));
    }

    Id user(Column column, List<String> row) throws BadValue {
        return id(column, row, ids.userIds(), ids::tryUser, ids::userRule);
    }

    /** Whether the cell for an id of this kind is empty, or a database's NULL. */
    boolean isAbsent(IdKind kind, Column column, List<String> row) {
        return (kind == IdKind.TEXT && header.has(column))
                ? TextCells.isAbsent(header.cell(column, row))
                : header.value(column, row).isEmpty();
    }

    private Id id(
            Column column, List<String> row, IdKind kind, Function<String, @Nullable Id> read, Supplier<String> rule)
            throws BadValue {
        String name = header.name(column);
        if (kind == IdKind.NUMBER) {
            return Id.of(Cells.id(name, header.value(column, row)));
        }
        String text = TextCells.read(name, kind == IdKind.UUID ? header.value(column, row) : header.cell(column, row));
        Id id = read.apply(text);
        if (id == null) {
            throw new BadValue(name, text, "is not " + rule.get());
        }
        return id;
    }
}
