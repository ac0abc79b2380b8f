package dev.likes.service.cache;

import static java.util.Objects.requireNonNull;

import dev.likes.service.model.Page;
import dev.likes.service.model.Pair;
import dev.likes.service.model.Partition;
import dev.likes.service.waiting.Chunks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Questions about resident pages, many to a script call. Each is put to the one page where its item was last found; the
 * few that this does not settle are asked again, with every page on the way down.
 */
@Component
public class Lookups {

    private final Scripts scripts;
    private final DepthHints hints;

    Lookups(Scripts scripts, DepthHints hints) {
        this.scripts = scripts;
        this.hints = hints;
    }

    /** For each pair, the item's count and, if it has a user, whether that user likes it. */
    public List<Answer> read(Partition partition, List<Pair> pairs) {
        List<Answer> answers = new ArrayList<>(pairs.size());
        for (List<Pair> chunk : Chunks.of(pairs, Call.MOST_PAIRS)) {
            answers.addAll(Retries.redo(
                    glance(partition, chunk), Answer::isUnfinished, chunk, unsettled -> walk(partition, unsettled)));
        }
        return answers;
    }

    private List<Answer> glance(Partition partition, List<Pair> pairs) {
        Map<Long, Integer> places = new LinkedHashMap<>(2 * pairs.size());
        pairs.forEach(pair -> places.putIfAbsent(pair.bizId(), places.size()));
        Reply reply = scripts.run(Script.GLANCE, partition, call -> {
            call.arg(places.size());
            places.keySet().forEach(call::arg);
            declarePages(call, partition, pairs);
        });
        long[] counts = new long[places.size()];
        for (int place = 0; place < counts.length; place++) {
            counts[place] = reply.number();
        }
        String digits = reply.text();
        List<Answer> answers = new ArrayList<>(pairs.size());
        int asked = 0;
        for (Pair pair : pairs) {
            long count = counts[requireNonNull(places.get(pair.bizId()))];
            Answer.Kind found = pair.hasUser() ? Answer.kindOf(digits.charAt(asked++) - '0') : Answer.Kind.NO;
            answers.add(new Answer(count < 0 ? Answer.Kind.MISSING : found, count, 0));
        }
        return answers;
    }

    /** A request's pairs stand together and have one user, so that id is sent once for all of them. */
    private void declarePages(Call call, Partition partition, List<Pair> pairs) {
        int run = 0;
        for (int i = 0; i < pairs.size(); i++) {
            Pair pair = pairs.get(i);
            if (pair.hasUser()) {
                call.page(Page.of(pair, hints.likely(partition, pair)));
                run++;
                if (i + 1 == pairs.size() || pairs.get(i + 1).userId() != pair.userId()) {
                    call.arg(pair.userId()).arg(run);
                    run = 0;
                }
            }
        }
    }

    private List<Answer> walk(Partition partition, List<Pair> pairs) {
        Reply reply = scripts.run(
                Script.READ,
                partition,
                call -> pairs.forEach(pair -> call.path(Page.of(pair, Page.MAX_DEPTH))
                        .arg(pair.bizId())
                        .arg(pair.userId())));
        return hints.answers(partition, pairs, reply);
    }
}
