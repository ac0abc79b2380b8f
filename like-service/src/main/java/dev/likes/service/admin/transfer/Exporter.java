package dev.likes.service.admin.transfer;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.likes.service.admin.rules.ItemRules;
import dev.likes.service.admin.status.Operations;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Reaction;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.store.ItemTable;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Names;
import dev.likes.service.store.Records;
import dev.likes.service.store.UserTable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Writes likes, items or blocked users as CSV. It is no snapshot: they may come and go meanwhile. Each method leaves the stream open,
 * and on a failure unflushed, so that the caller can still tell the client.
 */
@Component
public class Exporter {
    private static final int ROWS_PER_STEP = 5000;

    /** Each holds a thread for as long as its reader takes. */
    private static final Operations.Limit AT_ONCE = new Operations.Limit(8, "exports");

    /** Some spreadsheets split at commas and semicolons alike. */
    private static final QuoteStrategy SEMICOLONS = new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.indexOf(';') >= 0;
        }
    };

    private final Records records;
    private final ItemTable itemTable;
    private final UserTable userTable;
    private final NameTable names;
    private final Engine engine;
    private final Operations operations;

    Exporter(
            Records records,
            ItemTable itemTable,
            UserTable userTable,
            NameTable names,
            Engine engine,
            Operations operations) {
        this.records = records;
        this.itemTable = itemTable;
        this.userTable = userTable;
        this.names = names;
        this.engine = engine;
        this.operations = operations;
    }

    /** One reaction after another. */
    public void likes(BizType type, OutputStream out) throws IOException {
        int columns = type.reactions().isEmpty() ? 3 : 4;
        write(type, List.of("biz_id", "user_id", "liked_at", "reaction").subList(0, columns), out, csv -> {
            engine.flush(type.allPartitions());
            for (Reaction reaction : type.eachReaction()) {
                records.all(reaction, ROWS_PER_STEP)
                        .forEach(likes -> rows(reaction, likes).forEach(row -> csv.accept(row.subList(0, columns))));
            }
        });
    }

    public void items(BizType type, OutputStream out) throws IOException {
        write(type, List.of("biz_id", "owner", "state", "into"), out, csv -> {
            for (List<ItemTable.Row> rows : Chunks.walk(
                    Records.BEFORE_ALL,
                    ItemTable.Row::bizId,
                    after -> itemTable.rowsAfter(type, after, ROWS_PER_STEP))) {
                Names items = Names.ofItems(names, type, rows.stream().map(ItemTable.Row::bizId));
                Names users = Names.ofUsers(names, rows.stream().map(ItemTable.Row::owner));
                for (ItemTable.Row row : rows) {
                    var item = ItemRules.Item.of(type, items.of(row.bizId()), row.rule(), users);
                    csv.accept(Stream.of(item.bizId(), item.owner(), item.state(), item.into())
                            .map(cell -> cell == null ? "" : TextCells.write(cell))
                            .toList());
                }
            }
        });
    }

    /** An erased user's text id is gone, so their block is left out. */
    public void blocks(OutputStream out) throws IOException {
        write(
                null,
                List.of("user_id"),
                out,
                csv -> userTable
                        .since(0)
                        .forEach(rows -> rows.stream()
                                .filter(row -> row.blocked()
                                        && (row.userId() > 0 || !row.name().isEmpty()))
                                .forEach(row -> csv.accept(List.of(
                                        row.userId() > 0
                                                ? Long.toString(row.userId())
                                                : TextCells.write(row.name()))))));
    }

    private void write(
            @Nullable BizType type, List<String> header, OutputStream out, Consumer<Consumer<List<String>>> rows)
            throws IOException {
        try (var progress = operations.begin("export", type, "rows", AT_ONCE)) {
            CsvWriter csv = CsvWriter.builder()
                    .lineDelimiter(LineDelimiter.LF)
                    .quoteStrategy(SEMICOLONS)
                    .build(out);
            csv.writeRecord(header);
            rows.accept(row -> {
                csv.writeRecord(row);
                progress.advance(1);
            });
            csv.flush();
        }
    }

    /** A user who has just been erased has no name, and no longer a like. */
    private Stream<List<String>> rows(Reaction reaction, List<Like> likes) {
        Names items = Names.ofItems(names, reaction.type(), likes.stream().map(Like::bizId));
        Names users = Names.ofUsers(names, likes.stream().map(Like::userId));
        Set<LikeKey> namelessButStored = records.existing(
                        reaction,
                        likes.stream()
                                .filter(like -> !users.has(like.userId()))
                                .map(Like::key)
                                .toList())
                .keySet();
        String name = requireNonNullElse(reaction.name(), "");
        return likes.stream()
                .filter(like -> users.has(like.userId()) || namelessButStored.contains(like.key()))
                .map(like -> List.of(
                        TextCells.write(items.of(like.bizId())),
                        TextCells.write(users.of(like.userId())),
                        Instant.ofEpochMilli(like.likedAt()).toString(),
                        name));
    }
}
