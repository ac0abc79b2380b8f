package dev.likes.service.engine.direct;

import dev.likes.service.engine.Bulk;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Change;
import dev.likes.service.model.Partition;
import dev.likes.service.runtime.threads.Chunks;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import java.time.Duration;
import java.util.List;

/** Sends many changes through {@link Commits}, one batch's worth at a time, so that a click waits for one such at most. */
final class DirectBulk implements Bulk {

    private static final int CHUNK = 500;

    private final BizType type;
    private final Commits commits;
    private final RememberedClicks clicks;
    private long added;
    private long removed;

    DirectBulk(BizType type, Commits commits, RememberedClicks clicks) {
        this.type = type;
        this.commits = commits;
        this.clicks = clicks;
    }

    @Override
    public void apply(List<Change> changes, long clicksStandFrom) {
        for (List<Change> chunk : Chunks.of(changes, CHUNK)) {
            Deadline deadline = Deadline.forOperation();
            List<Engine.Applied> results = Futures.await(Futures.all(
                    chunk, change -> commits.submit(type, new Write(change, clicksStandFrom, null, deadline))));
            for (int i = 0; i < chunk.size(); i++) {
                added += results.get(i).changed() && chunk.get(i).liked() ? 1 : 0;
                removed += results.get(i).changed() && !chunk.get(i).liked() ? 1 : 0;
            }
        }
    }

    @Override
    public Totals finish() {
        return new Totals(added, removed);
    }

    @Override
    public void settle(Partition partition) {}

    @Override
    public Watch watchClicks(Partition partition, Duration time) {
        return clicks.watch(partition, time);
    }

    @Override
    public List<Change> standing(Partition partition, List<Change> changes) {
        RememberedClicks.Session session = clicks.begin(type, changes);
        return changes.stream().filter(change -> session.admit(change, 0)).toList();
    }
}
