package dev.likes.service.follow;

import dev.likes.service.cache.Lookup;
import dev.likes.service.cache.Tail;
import dev.likes.service.model.LikeKey;
import dev.likes.service.model.Page;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;

/**
 * What one follower is to copy next. An item or a page gets here once asking Redis about it has cost about as much as
 * copying it will. So little is wasted on copies that are dropped at once, or never used.
 */
final class Wishes {
    /** With fewer, reads that are spread evenly over many items would get some of them copied by chance. */
    private static final int QUESTIONS_FOR_AN_ITEM = 5;

    /** Copying this many users costs Redis what one question does. */
    private static final int USERS_PER_QUESTION = 16;

    /** For one call. A long script blocks every other client of Redis. */
    private static final int MOST_ITEMS = 200;

    private static final int MOST_PAGES = 200;
    private static final int MOST_USERS = 4000;

    private final Demand demand;
    private final long salt = ThreadLocalRandom.current().nextLong();
    private final Queue<Long> items = new LinkedBlockingQueue<>(MOST_ITEMS);
    private final Queue<Sized> pages = new LinkedBlockingQueue<>(MOST_PAGES);

    private record Sized(Tail.ReactionPage page, long users) {}

    Wishes(Demand demand) {
        this.demand = demand;
    }

    void askedAbout(long bizId) {
        if (demand.reaches(salt + bizId, QUESTIONS_FOR_AN_ITEM)) {
            items.offer(bizId);
        }
    }

    /** {@code answer} is what Redis said about this key, in the reaction with this place in the type's list. */
    void askedAbout(LikeKey key, int reaction, Lookup answer) {
        Page page = Page.of(key, answer.depth());
        long users = Math.min(Page.MAX_USERS, answer.count() >> (4 * page.depth()));
        long subject = ((salt + key.bizId()) * 65_537 + page.prefix()) * 257 + reaction;
        if (demand.reaches(subject, 1 + (int) users / USERS_PER_QUESTION)) {
            pages.offer(new Sized(new Tail.ReactionPage(reaction, page), users));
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

    List<Tail.ReactionPage> takePages() {
        Set<Tail.ReactionPage> taken = new HashSet<>();
        long users = 0;
        for (Sized next; users < MOST_USERS && (next = pages.poll()) != null; ) {
            users += taken.add(next.page()) ? USERS_PER_QUESTION + next.users() : 0;
        }
        return List.copyOf(taken);
    }
}
