package dev.likes.service.engine.cached.upkeep;

import dev.likes.service.engine.Upkeep;
import dev.likes.service.engine.cached.flush.Recoveries;
import dev.likes.service.engine.cached.membership.Membership;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.redis.Evictions;
import dev.likes.service.redis.Journal;
import dev.likes.service.redis.LikeWrites;
import dev.likes.service.redis.ServerProbe;
import dev.likes.service.runtime.threads.Ticker;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Hands each step of an instance's life to the part of the engine that does it. */
@Component
record CachedUpkeep(
        ServerProbe probe,
        Membership membership,
        Recoveries recoveries,
        Evictions evictions,
        FlushTimer timer,
        Journal journal,
        LikeWrites writes)
        implements Upkeep {

    @Override
    public void join() {
        probe.check();
        membership.require();
    }

    @Override
    public boolean isMember() {
        return membership.isMember();
    }

    @Override
    public void beat() {
        membership.beat();
    }

    @Override
    public @Nullable Refusal refusal() {
        return membership.refusal();
    }

    @Override
    public void recover(List<Partition> partitions) {
        recoveries.recoverAll(partitions);
    }

    @Override
    public void clearAway(List<Partition> retired) {
        retired.forEach(evictions::deleteOldKeys);
    }

    @Override
    public void runOn(Ticker ticker) {
        timer.runOn(ticker);
    }

    @Override
    public void noteScheduled(List<Partition> partitions) {
        partitions.forEach(journal::markScheduled);
    }

    @Override
    public boolean wasUsed() {
        return writes.wasUsed();
    }

    @Override
    public void leave() {
        membership.leave();
    }
}
