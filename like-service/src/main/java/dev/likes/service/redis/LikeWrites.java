package dev.likes.service.redis;

import dev.likes.service.model.BizType;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.model.ReactionPage;
import dev.likes.service.runtime.settings.LikeSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Likes and unlikes, many to a call of {@code write.lua}. It tries once; the caller decides what follows. */
@Component
public class LikeWrites {

    private final Scripts scripts;
    private final DepthHints hints;
    private final long hardLimit;
    private volatile boolean used;

    LikeWrites(Scripts scripts, DepthHints hints, LikeSettings settings) {
        this.scripts = scripts;
        this.hints = hints;
        this.hardLimit = settings.backlog().hardLimit();
    }

    /**
     * Applies those of the changes whose pages are resident and have room, in one atomic step. A change gives way to a
     * later click of its user, if {@link Clicks} has one from {@code clicksStandFrom} on; with -1, to none.
     */
    public List<WriteResult> write(Partition partition, List<Attempt> attempts, long clicksStandFrom) {
        used = true;
        List<Integer> ids = partition.type().reactions().ids();
        List<Loaded> loaded = new ArrayList<>(0);
        Set<ReactionPage> full = new HashSet<>(0);
        for (Attempt attempt : attempts) {
            if (attempt.loaded() != null) {
                loaded.add(attempt.loaded());
            } else if (attempt.full() != null) {
                full.add(new ReactionPage(ids.indexOf(attempt.change().reaction()), attempt.full()));
            }
        }
        full.forEach(page -> split(partition, page.place(), page.page()));
        Reply reply = scripts.run(Script.WRITE, partition, call -> {
            Loaded.addTo(call.clicks().arg(hardLimit).arg(clicksStandFrom), loaded);
            addChanges(call, partition.type(), ids, attempts);
        });
        var position = new Position(reply.epoch(), reply.number());
        var stamp = new Stamp(reply.epoch(), reply.number());
        return attempts.stream()
                .map(attempt -> new WriteResult(
                        Answer.unpack(reply.number()),
                        hints.next(reply, partition.type(), attempt.change().key()),
                        position,
                        stamp))
                .toList();
    }

    /** Whether this instance has ever tried a write. */
    public boolean wasUsed() {
        return used;
    }

    /** Into 16, unless it has been split meanwhile. */
    private void split(Partition partition, int place, Page page) {
        scripts.run(Script.SPLIT, partition, call -> {
            call.page(place, page).arg(page.depth());
            page.children().forEach(child -> call.page(place, child));
        });
    }

    private void addChanges(Call call, BizType type, List<Integer> reactionIds, List<Attempt> attempts) {
        var depths = new StringBuilder(attempts.size() * reactionIds.size());
        var targets = new StringBuilder(attempts.size());
        for (Attempt attempt : attempts) {
            LikeKey key = attempt.change().key();
            targets.append(
                    attempt.change().rule() != null
                            ? '?'
                            : (char) ('A' + reactionIds.indexOf(attempt.change().reaction())));
            for (int place = 0; place < reactionIds.size(); place++) {
                int brought = attempt.loaded() == null ? 0 : attempt.loaded().depth(place);
                int depth = attempt.everyLevel() ? Page.MAX_DEPTH : Math.max(brought, hints.generous(type, place, key));
                depths.append(depth);
                call.path(place, Page.of(key, depth));
            }
        }
        call.arg(depths.toString()).arg(targets.toString());
        attempts.forEach(attempt -> call.arg(attempt.change().key().bizId()));
        attempts.forEach(attempt -> call.arg(attempt.change().key().userId()));
        attempts.forEach(
                attempt -> call.arg((attempt.change().rule() == null ? "" : RuleTexts.of(attempt.expected()) + " ")
                        + JournalLines.action(attempt.change())));
        reactionIds.forEach(id -> call.arg(JournalLines.mark(id)));
        call.arg(type.rules().registered() ? 1 : 0).arg(type.rules().selfLikes() ? 1 : 0);
    }
}
