package dev.likes.service.admin.transfer;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.likes.service.admin.status.Operations;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Like;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Reaction;
import dev.likes.service.store.NameTable;
import dev.likes.service.store.Names;
import dev.likes.service.store.Records;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Writes a type's records as CSV, one reaction after another. It is no snapshot: likes may come and go meanwhile. */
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
    private final NameTable names;
    private final Engine engine;
    private final Operations operations;

    Exporter(Records records, NameTable names, Engine engine, Operations operations) {
        this.records = records;
        this.names = names;
        this.engine = engine;
        this.operations = operations;
    }

    /** Leaves the stream open, and on a failure unflushed, so that the caller can still tell the client. */
    public void run(BizType type, OutputStream out) throws IOException {
        try (var progress = operations.begin("export", type, "rows", AT_ONCE)) {
            engine.flush(type.allPartitions());
            CsvWriter csv = CsvWriter.builder()
                    .lineDelimiter(LineDelimiter.LF)
                    .quoteStrategy(SEMICOLONS)
                    .build(out);
            int columns = type.reactions().isEmpty() ? 3 : 4;
            csv.writeRecord(List.of("biz_id", "user_id", "liked_at", "reaction").subList(0, columns));
            for (Reaction reaction : type.eachReaction()) {
                for (List<Like> likes : records.all(reaction, ROWS_PER_STEP)) {
                    rows(reaction, likes).forEach(row -> csv.writeRecord(row.subList(0, columns)));
                    progress.advance(likes.size());
                }
            }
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
