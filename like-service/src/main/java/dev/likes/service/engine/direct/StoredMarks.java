package dev.likes.service.engine.direct;

import dev.likes.service.engine.Marks;
import dev.likes.service.ledger.MarkWriter;
import dev.likes.service.model.Id;
import dev.likes.service.model.UserMark;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Lanes;
import dev.likes.service.runtime.threads.Pools;
import dev.likes.service.store.UserTable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;

/** Reads a user's mark from the store for each request that needs it. Those that arrive together share one query. */
@Component
class StoredMarks implements Marks {

    private static final int USERS_PER_QUERY = 500;

    private final MarkWriter writer;
    private final Lanes<String, Long, UserMark> reads;

    StoredMarks(UserTable table, MarkWriter writer, Pools pools) {

        this.writer = writer;
        this.reads = new Lanes<>(pools.store(), USERS_PER_QUERY, user -> 1, (same, users) -> {
            LongFunction<UserMark> marks = table.marks(users);
            return users.stream().map(marks::apply).toList();
        });
    }

    @Override
    public CompletableFuture<UserMark> of(long userId, Deadline deadline) {
        return reads.submit("marks", userId, deadline);
    }

    @Override
    public void edit(List<Id> users, UnaryOperator<UserMark> edit) {
        writer.save(users, edit, 0);
    }
}
