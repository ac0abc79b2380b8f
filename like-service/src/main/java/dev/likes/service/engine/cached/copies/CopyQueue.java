package dev.likes.service.engine.cached.copies;

import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import dev.likes.service.model.ReactionPage;
import dev.likes.service.redis.Answer;
import dev.likes.service.runtime.threads.LossyTable;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;

/**
 * What one reader is to copy next. An item or a page gets here once asking Redis about it has cost about as much as
 * copying it will. So little is wasted on copies that are dropped at once, or never used.
 */
final class CopyQueue {
    /** With fewer, reads that are spread evenly over many items would get some of them copied by chance. */
    private static final int QUESTIONS_FOR_AN_ITEM = 5;

    /** Copying this many users costs Redis what one question does. */
    private static final int USERS_PER_QUESTION = 16;

    /** For one call. A long script blocks every other client of Redis. */
    private static final int MOST_ITEMS = 200;

    private static final int MOST_PAGES = 200;
    private static final int MOST_USERS = 4000;

    /** Counting starts again about once a minute: every 2³⁶ nanoseconds. */
    private static final int PERIOD_BITS = 36;

    /** How often Redis has lately been asked about each item or page. */
    private final LossyTable questions;

    private final long salt = ThreadLocalRandom.current().nextLong();
    private final Queue<Long> items = new LinkedBlockingQueue<>(MOST_ITEMS);
    private final Queue<Sized> pages = new LinkedBlockingQueue<>(MOST_PAGES);

    private record Sized(ReactionPage page, long users) {}

    CopyQueue(LossyTable questions) {
        this.questions = questions;
    }

    void askedAbout(long bizId) {
        if (reaches(salt + bizId, QUESTIONS_FOR_AN_ITEM)) {
            items.offer(bizId);
        }
    }

    /** {@code answer} is what Redis said about this key, in the reaction with this place in the type's list. */
    void askedAbout(LikeKey key, int reaction, Answer answer) {
        Page page = Page.of(key, answer.depth());
        long users = Math.min(Page.MAX_USERS, answer.count() >> (4 * page.depth()));
        long subject = ((salt + key.bizId()) * 65_537 + page.prefix()) * 257 + reaction;
        if (reaches(subject, 1 + (int) users / USERS_PER_QUESTION)) {
            pages.offer(new Sized(new ReactionPage(reaction, page), users));
        }
    }

    boolean isEmpty() {
        return items.isEmpty() && pages.isEmpty();
    }

    List<Long> takeItems() {
        Set<Long> taken = new HashSet<>();
        for (Long item; taken.size() < MOST_ITEMS && (item = items.poll()) != null; ) {
            taken.add(item);
        }
        return List.copyOf(taken);
    }

    List<ReactionPage> takePages() {
        Set<ReactionPage> taken = new HashSet<>();
        long users = 0;
        for (Sized next; users < MOST_USERS && (next = pages.poll()) != null; ) {
            users += taken.add(next.page()) ? USERS_PER_QUESTION + next.users() : 0;
        }
        return List.copyOf(taken);
    }

    /** Counts one more question, and says whether that makes {@code enough}. If so, counting starts again. */
    private boolean reaches(long subject, int enough) {
        int period = (int) (System.nanoTime() >> PERIOD_BITS) << Byte.SIZE;
        int seen = questions.get(subject) ^ period;
        int count = seen >>> Byte.SIZE == 0 ? seen + 1 : 1;
        questions.put(subject, period | (count >= enough ? 0 : count));
        return count >= enough;
    }
}
