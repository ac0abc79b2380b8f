package dev.likes.service.redis;

import static java.util.Objects.requireNonNull;

import dev.likes.service.model.BizType;
import dev.likes.service.model.ItemRule;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.runtime.threads.Chunks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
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

    /** One script call answers for all of an item's reactions, so a switch never shows by halves. */
    public List<Lookup> read(Partition partition, List<LikeKey> keys) {
        List<Lookup> found = new ArrayList<>(keys.size());
        for (List<LikeKey> chunk :
                Chunks.of(keys, Call.MOST_LIKES / partition.type().reactions().width())) {
            List<Lookup> likely = askLikelyPages(partition, chunk);
            List<LikeKey> unsettled = IntStream.range(0, chunk.size())
                    .filter(i -> isUnsettled(likely.get(i)))
                    .mapToObj(chunk::get)
                    .toList();
            Iterator<Lookup> second = unsettled.isEmpty()
                    ? Collections.emptyIterator()
                    : askFromRoot(partition, unsettled).iterator();
            likely.forEach(lookup -> found.add(second.hasNext() && isUnsettled(lookup) ? second.next() : lookup));
        }
        return found;
    }

    private List<Lookup> askLikelyPages(Partition partition, List<LikeKey> keys) {
        BizType type = partition.type();
        int width = type.reactions().width();
        Map<Long, Integer> items = new LinkedHashMap<>(2 * keys.size());
        keys.forEach(key -> items.putIfAbsent(key.bizId(), items.size()));
        int[] depths = new int[keys.size() * width];
        Arrays.setAll(depths, i -> hints.likely(type, i % width, keys.get(i / width)));
        Reply reply = scripts.run(Script.STATUS, partition, call -> {
            call.arg(items.size());
            items.keySet().forEach(call::arg);
            declarePages(call, width, keys, depths);
        });
        long[] counts = new long[width * items.size()];
        Arrays.setAll(counts, i -> reply.number());
        var rules = new ItemRule[items.size()];
        Arrays.setAll(rules, i -> reply.rule());
        PrimitiveIterator.OfInt digits = reply.text().chars().iterator();
        List<Lookup> found = new ArrayList<>(keys.size());
        for (LikeKey key : keys) {
            var answers = new Answer[width];
            int item = requireNonNull(items.get(key.bizId()));
            for (int place = 0; place < width; place++) {
                Answer.Kind inPage = key.hasUser() ? Answer.KINDS.get(digits.nextInt() - '0') : Answer.Kind.NO;
                long count = counts[place * items.size() + item];
                answers[place] = withCount(type, new Answer(inPage, count, depths[found.size() * width + place]));
            }
            found.add(new Lookup(Arrays.asList(answers), rules[item]));
        }
        return found;
    }

    /** A request's like keys stand together and have one user, so that id is sent once for all of them. */
    private static void declarePages(Call call, int width, List<LikeKey> keys, int[] depths) {
        int run = 0;
        for (int i = 0; i < keys.size(); i++) {
            LikeKey key = keys.get(i);
            if (key.hasUser()) {
                for (int place = 0; place < width; place++) {
                    call.page(place, Page.of(key, depths[i * width + place]));
                }
                run += width;
                if (i + 1 == keys.size() || keys.get(i + 1).userId() != key.userId()) {
                    call.arg(key.userId()).arg(run);
                    run = 0;
                }
            }
        }
    }

    private List<Lookup> askFromRoot(Partition partition, List<LikeKey> keys) {
        BizType type = partition.type();
        Reply reply = scripts.run(Script.STATUS_FROM_ROOT, partition, call -> {
            for (LikeKey key : keys) {
                call.arg(key.bizId()).arg(key.userId());
                IntStream.range(0, type.reactions().width())
                        .forEach(place -> call.path(place, Page.of(key, Page.MAX_DEPTH)));
            }
        });
        return keys.stream()
                .map(key -> hints.next(reply, type, key))
                .map(found -> new Lookup(
                        found.reactions().stream()
                                .map(answer -> withCount(type, answer))
                                .toList(),
                        found.rule()))
                .toList();
    }

    private static boolean isUnsettled(Lookup lookup) {
        return lookup.reactions().stream().anyMatch(answer -> answer.kind() == Answer.Kind.DEEPER);
    }

    /** Without a count, no page can be trusted. Most reactions of an item have the count 0, and those need no page. */
    private static Answer withCount(BizType type, Answer answer) {
        if (!answer.hasCount()) {
            return new Answer(Answer.Kind.NOT_LOADED, answer.count(), 0);
        }
        return answer.count() == 0 && !type.reactions().isEmpty() ? new Answer(Answer.Kind.NO, 0, 0) : answer;
    }
}
