package dev.likes.service.admin.transfer;

import static java.util.stream.Collectors.joining;

import dev.likes.service.admin.transfer.Header.Column;
import java.util.List;
import java.util.stream.Stream;

/** What one kind of file holds: the columns that it must have, and those that it may. */
record Table(List<Column> needed, List<Column> optional) {

    static final Table LIKES = new Table(
            List.of(Column.BIZ_ID, Column.USER_ID),
            List.of(Column.LIKED_AT, Column.LIKED, Column.BIZ_TYPE, Column.REACTION));
    static final Table ITEMS = new Table(List.of(Column.BIZ_ID), List.of(Column.OWNER, Column.STATE, Column.INTO));
    static final Table BLOCKS = new Table(List.of(Column.USER_ID), List.of());

    List<Column> columns() {
        return Stream.concat(needed.stream(), optional.stream()).toList();
    }

    /** For a message. */
    String describeNeeded() {
        return needed.stream().map(Column::label).collect(joining(" and "));
    }
}
