package dev.likes.service.engine.cached.copies;

import dev.likes.service.model.Page;
import dev.likes.service.model.UserHash;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The copied pages of one item and reaction, as a tree like the one in Redis. A node has a page's users, or 16 children, or
 * neither if it is not copied. It never changes: a change makes a new tree, which shares the other pages.
 */
final class Likers {

    static final Likers UNKNOWN = new Likers(null, null, 0);
    static final Likers NOBODY = leaf(new long[0]);

    /** Redis has split a page long before it is this large, so its parts can be copied in its place. */
    private static final int MOST_USERS = 2 * Page.MAX_USERS;

    private final long @Nullable [] users;
    private final Likers @Nullable [] children;
    private final int bytes;

    /** What the copy says about a user. */
    enum Answer {
        NO,
        YES,
        UNKNOWN
    }

    private Likers(long @Nullable [] sortedUsers, Likers @Nullable [] children, int bytes) {
        this.users = sortedUsers;
        this.children = children;
        this.bytes = bytes;
    }

    /** Of the heap. */
    int bytes() {
        return bytes;
    }

    Answer has(long user) {
        Likers node = this;
        for (int depth = 0; node.children != null; depth++) {
            node = node.child(UserHash.digit(UserHash.of(user), depth));
        }
        return node.users == null
                ? Answer.UNKNOWN
                : Arrays.binarySearch(node.users, user) >= 0 ? Answer.YES : Answer.NO;
    }

    /** With one user added or taken out, if their page is copied. */
    Likers after(long user, boolean liked) {
        return after(user, liked, 0);
    }

    /** With one more page, unless a leaf above it already has those users. */
    Likers with(Page page, long[] sortedUsers) {
        return with(page, sortedUsers, 0);
    }

    private Likers after(long user, boolean liked, int depth) {
        if (children != null) {
            int digit = UserHash.digit(UserHash.of(user), depth);
            return withChild(digit, child(digit).after(user, liked, depth + 1));
        }
        int found = users == null ? 0 : Arrays.binarySearch(users, user);
        if (users == null || liked == (found >= 0) || users.length >= MOST_USERS) {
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
        return leaf(changed);
    }

    private Likers with(Page page, long[] sortedUsers, int depth) {
        if (users != null || depth == page.depth()) {
            return users != null ? this : leaf(sortedUsers);
        }
        int digit = UserHash.digit(page.firstHash(), depth);
        return withChild(digit, child(digit).with(page, sortedUsers, depth + 1));
    }

    private Likers child(int digit) {
        return children == null ? UNKNOWN : children[digit];
    }

    private Likers withChild(int digit, Likers child) {
        if (child.equals(child(digit))) {
            return this;
        }
        var changed = new Likers[16];
        Arrays.setAll(changed, each -> each == digit ? child : child(each));
        return new Likers(null, changed, (children == null ? 104 : bytes) + child.bytes - child(digit).bytes);
    }

    private static Likers leaf(long[] sortedUsers) {
        return new Likers(sortedUsers, null, 40 + Long.BYTES * sortedUsers.length);
    }
}
