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
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Likes, unlikes and questions on resident pages, many to a script call. */
@Component
public class Pages {

    /** A long script blocks every other client of Redis. */
    private static final int PER_CALL = 500;

    private final Scripts scripts;
    private final long hardLimit;
    private final DepthHints hints = new DepthHints();

    Pages(Scripts scripts, LikeSettings settings) {
        this.scripts = scripts;
        this.hardLimit = settings.backlog().hardLimit();
    }

    /** For each pair, the item's count and, if it has a user, whether that user likes it. */
    public List<Answer> read(Partition partition, List<Pair> pairs) {
        List<Answer> answers = new ArrayList<>(pairs.size());
        for (List<Pair> chunk : Chunks.of(pairs, PER_CALL)) {
            List<Answer> first = readOnce(partition, chunk, false);
            answers.addAll(redo(first, Pages::isUnfinished, chunk, deeper -> readOnce(partition, deeper, true)));
        }
        return answers;
    }

    /** Applies the changes whose pages are resident. Two changes of one pair may be applied in either order. */
    public List<Written> write(Partition partition, List<Change> changes) {
        List<Written> results = new ArrayList<>(changes.size());
        for (List<Change> chunk : Chunks.of(changes, PER_CALL)) {
            results.addAll(writeAll(partition, chunk, false));
        }
        return results;
    }

    private List<Answer> readOnce(Partition partition, List<Pair> pairs, boolean toTheBottom) {
        return answers(
                partition,
                pairs,
                scripts.run(Script.READ, partition, call -> declare(call, partition, pairs, toTheBottom)));
    }

    private List<Written> writeAll(Partition partition, List<Change> changes, boolean toTheBottom) {
        List<Pair> pairs = changes.stream().map(Change::pair).toList();
        Reply reply = scripts.run(Script.WRITE, partition, call -> {
            declare(call, partition, pairs, toTheBottom);
            changes.forEach(change -> call.arg(JournalLines.action(change)));
            call.arg(hardLimit);
        });
        var position = new Position(reply.epoch(), reply.number());
        List<Answer> answers = answers(partition, pairs, reply);
        List<Written> results =
                answers.stream().map(answer -> new Written(answer, position)).toList();
        return redo(results, result -> isUnfinished(result.answer()), changes, rest -> {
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

    /** The arguments that read.lua and write.lua share, and the keys on the way to each pair's page. */
    private void declare(Call call, Partition partition, List<Pair> pairs, boolean toTheBottom) {
        var depths = new StringBuilder(pairs.size());
        for (Pair pair : pairs) {
            int depth = toTheBottom ? Page.MAX_DEPTH : hints.of(partition, pair);
            depths.append(depth);
            if (pair.hasUser()) {
                call.path(Page.of(pair, depth));
            }
        }
        call.arg(depths.toString());
        pairs.forEach(pair -> call.arg(pair.bizId()));
        pairs.forEach(pair -> call.arg(pair.userId()));
    }

    private List<Answer> answers(Partition partition, List<Pair> pairs, Reply reply) {
        List<Answer> answers = new ArrayList<>(pairs.size());
        for (Pair pair : pairs) {
            Answer answer = Answer.unpack(reply.number());
            hints.learn(partition, pair, answer);
            answers.add(answer);
        }
        return answers;
    }

    private static boolean isUnfinished(Answer answer) {
        return answer.kind() == Answer.Kind.DEEPER || answer.kind() == Answer.Kind.FULL;
    }

    /** Replaces the unfinished results with those of one more attempt at their inputs. */
    private static <I, R> List<R> redo(
            List<R> results, Predicate<R> unfinished, List<I> inputs, Function<List<I>, List<R>> attempt) {
        List<I> again = new ArrayList<>();
        for (int i = 0; i < results.size(); i++) {
            if (unfinished.test(results.get(i))) {
                again.add(inputs.get(i));
            }
        }
        if (again.isEmpty()) {
            return results;
        }
        Iterator<R> redone = attempt.apply(again).iterator();
        return results.stream()
                .map(result -> unfinished.test(result) ? redone.next() : result)
                .toList();
    }
}
