package dev.likes.service.cache;

import dev.likes.service.model.Change;
import dev.likes.service.model.Page;
import dev.likes.service.model.Pair;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Position;
import dev.likes.service.model.Refusal;
import dev.likes.service.settings.LikeSettings;
import dev.likes.service.waiting.Chunks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Likes and unlikes on resident pages, many to a script call. */
@Component
public class Pages {

    private final Scripts scripts;
    private final long hardLimit;
    private final DepthHints hints;

    Pages(Scripts scripts, DepthHints hints, LikeSettings settings) {
        this.scripts = scripts;
        this.hints = hints;
        this.hardLimit = settings.backlog().hardLimit();
    }

    /** Applies the changes whose pages are resident. Two changes of one pair may be applied in either order. */
    public List<Written> write(Partition partition, List<Change> changes) {
        List<Written> results = new ArrayList<>(changes.size());
        for (List<Change> chunk : Chunks.of(changes, Call.MOST_PAIRS)) {
            results.addAll(writeAll(partition, chunk, false));
        }
        return results;
    }

    private List<Written> writeAll(Partition partition, List<Change> changes, boolean toTheBottom) {
        List<Pair> pairs = changes.stream().map(Change::pair).toList();
        Reply reply = scripts.run(Script.WRITE, partition, call -> {
            declare(call, partition, pairs, toTheBottom);
            changes.forEach(change -> call.arg(JournalLines.action(change)));
            call.arg(hardLimit);
        });
        var position = new Position(reply.epoch(), reply.number());
        List<Answer> answers = hints.answers(partition, pairs, reply);
        List<Written> results =
                answers.stream().map(answer -> new Written(answer, position)).toList();
        return Retries.redo(results, result -> result.answer().isUnfinished(), changes, rest -> {
            try {
                splitFullPages(partition, pairs, answers);
                return writeAll(partition, rest, true);
            } catch (Refusal refusal) {
                if (rest.size() == changes.size()) {
                    throw refusal;
                }
                // The others were applied, and must be reported so. The caller tries these again.
                return Collections.nCopies(rest.size(), new Written(new Answer(Answer.Kind.MISSING, -1, 0), position));
            }
        });
    }

    private void splitFullPages(Partition partition, List<Pair> pairs, List<Answer> answers) {
        Set<Page> full = new HashSet<>();
        for (int i = 0; i < pairs.size(); i++) {
            if (answers.get(i).kind() == Answer.Kind.FULL) {
                full.add(Page.of(pairs.get(i), answers.get(i).depth()));
            }
        }
        for (Page page : full) {
            scripts.run(Script.SPLIT, partition, call -> {
                call.page(page).arg(page.depth());
                page.children().forEach(call::page);
            });
        }
    }

    /** The pairs as write.lua takes them, and the keys on the way to each pair's page. */
    private void declare(Call call, Partition partition, List<Pair> pairs, boolean toTheBottom) {
        var depths = new StringBuilder(pairs.size());
        for (Pair pair : pairs) {
            int depth = toTheBottom ? Page.MAX_DEPTH : hints.generous(partition, pair);
            depths.append(depth);
            call.path(Page.of(pair, depth));
        }
        call.arg(depths.toString());
        pairs.forEach(pair -> call.arg(pair.bizId()));
        pairs.forEach(pair -> call.arg(pair.userId()));
    }
}
