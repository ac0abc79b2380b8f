package dev.likes.service.redis;

import dev.likes.service.model.BizType;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.runtime.threads.LossyTable;
import java.util.Arrays;
import org.springframework.stereotype.Component;

/**
 * Guesses at how deep each item's pages go. A script must declare its keys, and declaring all nine levels for every like would
 * cost more than the like. A wrong guess costs spare keys or a second call.
 */
@Component
class DepthHints {

    private final LossyTable depths = new LossyTable();

    /** The depth of the item's page that answered last. */
    int likely(BizType type, int place, LikeKey key) {
        return depths.get(subject(type, place, key)) & 15;
    }

    /** A depth that allows for the item's next split. */
    int generous(BizType type, int place, LikeKey key) {
        return depths.get(subject(type, place, key)) >> 4;
    }

    /** Reads the reply's next answers, which are about this like key in each reaction, and the item's rule. It learns from them. */
    Lookup next(Reply reply, BizType type, LikeKey key) {
        var answers = new Answer[type.reactions().width()];
        for (int place = 0; place < answers.length; place++) {
            answers[place] = Answer.unpack(reply.number());
            int likely = Math.min(Page.MAX_DEPTH, answers[place].depth());
            int both = Math.max(likely, Page.depthFor(answers[place].count())) << 4 | likely;
            // Small items, which are most, take no slot.
            if (both != depths.get(subject(type, place, key))) {
                depths.put(subject(type, place, key), both);
            }
        }
        return new Lookup(Arrays.asList(answers), reply.rule());
    }

    private static long subject(BizType type, int place, LikeKey key) {
        return (key.bizId() * 65_537 + type.id()) * 17 + place;
    }
}
