package dev.likes.service.cache;

import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.StoreId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The keys of one partition in one epoch. All begin with {@code <prefix>:{<type>:<partition>}:}, so they share a
 * cluster slot, and none has a TTL.
 *
 * <pre>
 * meta                          Hash    store, partitions, epoch, state, replid, clock, the journal's counters
 * journal                       Stream  the entry at the checkpoint, and every change after it
 * clicks                        ZSet    a like's digest to the time of its user's last click; see {@link Clicks}
 * [epoch]:counts                ZSet    bizId to count, for resident items
 * [epoch]:used                  ZSet    bizId to the time of its last use
 * [epoch]:p:[bizId]:[digits]    Set     a leaf: 0 and user ids; or a branch: -1 alone
 * </pre>
 *
 * A reaction after the first has its own counts, used and pages, under {@code [epoch]:r[its id]:}.
 *
 * <p>
 *
 * An absent page means "not loaded", never "empty".
 */
final class Keys {
    static final String LEAF = "0";
    static final String BRANCH = "-1";

    private final String base;
    private final long epoch;
    private final String layout;
    private final List<String> fixed;
    private final Map<Integer, Keys> ofReactions = new ConcurrentHashMap<>();
    private final String pageBase;

    /** The keys of the partition's first reaction. */
    Keys(String prefix, Partition partition, long epoch) {
        this(
                prefix + ":{" + partition.type().name().toLowerCase(Locale.ROOT) + ":" + partition.index() + "}:",
                partition.type().layout(),
                epoch,
                Reactions.FIRST);
    }

    private Keys(String base, String layout, long epoch, int reaction) {
        String cache = base + epoch + (reaction == Reactions.FIRST ? ":" : ":r" + reaction + ":");
        this.base = base;
        this.layout = layout;
        this.epoch = epoch;
        this.fixed = List.of(base + "meta", base + "journal", cache + "counts", cache + "used");
        this.pageBase = cache + "p:";
    }

    /** To be asked of the first reaction's keys. */
    Keys ofReaction(int reaction) {
        return reaction == Reactions.FIRST
                ? this
                : ofReactions.computeIfAbsent(reaction, id -> new Keys(base, layout, epoch, id));
    }

    String layout() {
        return layout;
    }

    String counts() {
        return fixed.get(2);
    }

    String used() {
        return fixed.get(3);
    }

    /** The one key outside of any partition: a Hash from each running instance to its latest beat. */
    static String marks(String prefix, StoreId store) {
        return prefix + ":instances:" + store.value();
    }

    String clicks() {
        return base + "clicks";
    }

    String meta() {
        return fixed.get(0);
    }

    long epoch() {
        return epoch;
    }

    String base() {
        return base;
    }

    /** The four keys that every script gets first. */
    List<String> fixed() {
        return fixed;
    }

    String page(Page page) {
        var key = new StringBuilder(pageBase.length() + 28)
                .append(pageBase)
                .append(page.bizId())
                .append(':');
        for (int digit = page.depth() - 1; digit >= 0; digit--) {
            key.append(Character.forDigit((int) (page.prefix() >>> (4 * digit)) & 15, 16));
        }
        return key.toString();
    }
}
