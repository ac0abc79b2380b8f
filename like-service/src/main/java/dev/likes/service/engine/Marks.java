package dev.likes.service.engine;

import dev.likes.service.model.Id;
import dev.likes.service.model.UserMark;
import dev.likes.service.runtime.threads.Deadline;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** Marks on users. One holds on every instance for each request that starts after it was set. */
public interface Marks {

    /** As a rule it is complete at once. */
    CompletableFuture<UserMark> of(long userId, Deadline deadline);

    /** Replaces the marks of up to 1,000 users with what the edit makes of each. It blocks until they hold everywhere. */
    void edit(List<Id> users, UnaryOperator<UserMark> edit);
}
