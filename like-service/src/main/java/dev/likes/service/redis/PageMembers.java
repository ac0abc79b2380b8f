package dev.likes.service.redis;

import dev.likes.service.model.Id;
import java.util.StringTokenizer;
import java.util.stream.LongStream;

/** Reads a page's members, as scripts send them: joined by spaces, markers included. */
final class PageMembers {
    static final long LEAF = 0;
    static final long BRANCH = -1;

    /** Whatever is no number is damage. As an impossible user, it shows up as a difference. */
    static final long DAMAGE = -2;

    private PageMembers() {}

    static LongStream of(String text) {
        LongStream.Builder members = LongStream.builder();
        for (var words = new StringTokenizer(text, " "); words.hasMoreTokens(); ) {
            members.add(memberOf(words.nextToken()));
        }
        return members.build();
    }

    private static long memberOf(String member) {
        if (member.equals(Keys.LEAF)) {
            return LEAF;
        }
        return member.startsWith("-")
                ? -Id.numberIn(member.substring(1)).orElse(-DAMAGE)
                : Id.numberIn(member).orElse(DAMAGE);
    }
}
