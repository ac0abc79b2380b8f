package dev.likes.service.engine.cached.copies;

import dev.likes.service.model.Page;
import dev.likes.service.model.UserHash;
import java.util.Arrays;

/**
 * The copied pages of one item and reaction, as a tree like the one in Redis. It never changes: a change makes a new
 * tree, which shares the other pages.
 */
abstract sealed class Likers {
    /** Not copied. */
    static final Likers UNKNOWN = new Unknown();

    static final Likers NOBODY = new Leaf(new long[0]);

    /** What the copy says about a user. */
    enum Answer {
        NO,
        YES,
        UNKNOWN
    }

    final Answer has(long user) {
        return has(user, 0);
    }

    /** With one user added or taken out, if their page is copied. */
    final Likers after(long user, boolean liked) {
        return after(user, liked, 0);
    }

    /** With one more page, unless a leaf above it already has those users. */
    final Likers with(Page page, long[] sortedUsers) {
        return with(page, new Leaf(sortedUsers), 0);
    }

    /** Of the heap. */
    abstract int bytes();

    abstract Answer has(long user, int depth);

    abstract Likers after(long user, boolean liked, int depth);

    abstract Likers with(Page page, Leaf leaf, int depth);

    private static final class Unknown extends Likers {
        @Override
        int bytes() {
            return 0;
        }

        @Override
        Answer has(long user, int depth) {
            return Answer.UNKNOWN;
        }

        @Override
        Likers after(long user, boolean liked, int depth) {
            return this;
        }

        @Override
        Likers with(Page page, Leaf leaf, int depth) {
            if (depth == page.depth()) {
                return leaf;
            }
            var children = new Likers[16];
            Arrays.fill(children, UNKNOWN);
            return new Branch(children).with(page, leaf, depth);
        }
    }

    private static final class Leaf extends Likers {
        /** Redis has split a page long before it is this large, so its parts can be copied in its place. */
        private static final int MOST_USERS = 2 * Page.MAX_USERS;

        private final long[] users;

        Leaf(long[] sortedUsers) {
            this.users = sortedUsers;
        }

        @Override
        int bytes() {
            return 32 + Long.BYTES * users.length;
        }

        @Override
        Answer has(long user, int depth) {
            return Arrays.binarySearch(users, user) >= 0 ? Answer.YES : Answer.NO;
        }

        @Override
        Likers after(long user, boolean liked, int depth) {
            int found = Arrays.binarySearch(users, user);
            if (liked == (found >= 0) || users.length >= MOST_USERS) {
                return UNKNOWN;
            }
            long[] changed = Arrays.copyOf(users, users.length + (liked ? 1 : -1));
            if (liked) {
                int at = -found - 1;
                System.arraycopy(users, at, changed, at + 1, users.length - at);
                changed[at] = user;
            } else {
                System.arraycopy(users, found + 1, changed, found, changed.length - found);
            }
            return new Leaf(changed);
        }

        @Override
        Likers with(Page page, Leaf leaf, int depth) {
            return this;
        }
    }

    private static final class Branch extends Likers {
        private final Likers[] children;
        private final int bytes;

        Branch(Likers[] children) {
            int sum = 104;
            for (Likers child : children) {
                sum += child.bytes();
            }
            this.children = children;
            this.bytes = sum;
        }

        @Override
        int bytes() {
            return bytes;
        }

        @Override
        Answer has(long user, int depth) {
            return children[UserHash.digit(UserHash.of(user), depth)].has(user, depth + 1);
        }

        @Override
        Likers after(long user, boolean liked, int depth) {
            int digit = UserHash.digit(UserHash.of(user), depth);
            return withChild(digit, children[digit].after(user, liked, depth + 1));
        }

        @Override
        Likers with(Page page, Leaf leaf, int depth) {
            if (depth == page.depth()) {
                return leaf;
            }
            int digit = UserHash.digit(page.firstHash(), depth);
            return withChild(digit, children[digit].with(page, leaf, depth + 1));
        }

        private Likers withChild(int digit, Likers child) {
            if (child == children[digit]) {
                return this;
            }
            Likers[] changed = children.clone();
            changed[digit] = child;
            return new Branch(changed);
        }
    }
}
