package dev.likes.service.admin.rules;

import dev.likes.service.admin.status.Operations;
import dev.likes.service.engine.Marks;
import dev.likes.service.model.Id;
import dev.likes.service.model.UserMark;
import dev.likes.service.runtime.threads.Deadline;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Blocking users. A blocked user cannot like; what they have liked stands, and they can take it back. */
@Component
public class Blocks {

    private final Marks marks;
    private final Operations operations;

    Blocks(Marks marks, Operations operations) {
        this.marks = marks;
        this.operations = operations;
    }

    public CompletableFuture<Boolean> isBlocked(Id user) {
        return marks.of(user.number(), Deadline.forRequest()).thenApply(UserMark::blocked);
    }

    /** Up to 1,000 different users. The result is what they are now. */
    public CompletableFuture<Boolean> set(List<Id> users, boolean blocked) {
        return operations.start("block", null, "users", progress -> {
            marks.edit(users, mark -> new UserMark(mark.userId(), blocked, mark.tokensFrom()));
            return blocked;
        });
    }
}
