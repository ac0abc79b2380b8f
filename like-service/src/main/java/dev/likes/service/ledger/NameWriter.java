package dev.likes.service.ledger;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Id;
import dev.likes.service.store.NameTable;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Stores the names that a batch brings, so that no record is committed without the texts of its ids. */
@Component
class NameWriter {
    private static final Logger log = LoggerFactory.getLogger(NameWriter.class);

    private final Counter collisions;

    NameWriter(MeterRegistry meters) {
        this.collisions = meters.counter("likes.id.collisions");
    }

    /** An item needs its name for its count to be announced. A user needs theirs only while they like or own something. */
    void write(NameTable.Writer table, BizType type, List<Change> changes) {
        write(
                table,
                type.id(),
                changes.stream()
                        .map(change ->
                                new Id(change.key().bizId(), change.names().item())),
                "items of " + type.name());
        write(
                table,
                NameTable.USERS,
                changes.stream()
                        .filter(Change::liked)
                        .map(change ->
                                new Id(change.key().userId(), change.names().user())),
                "users");
    }

    private void write(NameTable.Writer table, int scope, Stream<Id> brought, String owners) {
        List<Id> ids = brought.filter(id -> id.name() != null).distinct().toList();
        if (ids.isEmpty()) {
            return;
        }
        Map<Long, NameTable.Name> stored =
                table.names(scope, ids.stream().map(Id::number).toList());
        Map<Long, String> toSave = new HashMap<>();
        for (Id id : ids) {
            NameTable.Name known = stored.get(id.number());
            String first = known != null ? known.text() : toSave.getOrDefault(id.number(), id.text());
            if (known == null || known.marked()) {
                toSave.put(id.number(), first);
            }
            if (!first.equals(id.text())) {
                collisions.increment();
                log.warn(
                        "Two {} have the number {}, so they share their likes, under the id that came first",
                        owners,
                        id.number());
            }
        }
        table.saveNames(scope, toSave);
    }
}
