package dev.likes.service.redis;

import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import dev.likes.service.model.Reactions;
import dev.likes.service.model.StoreId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * The keys of one partition in one epoch. All begin with {@code <prefix>:{<type>:<partition>}:}, so they share a cluster slot,
 * and none has a TTL.
 *
 * <pre>
 * meta                        Hash    store, partitions, epoch, state, replid, clock, the journal's counters
 * journal                     Stream  the entry at the checkpoint and every later one; flushed ones stay briefly for readers
 * clicks                      ZSet    a like's digest to the time of its user's last click; see {@link Clicks}
 * [epoch]:counts              ZSet    bizId to count, for resident items
 * [epoch]:used                ZSet    bizId to the time of its last use
 * [epoch]:rules               Hash    bizId to its rule, for those items in the first reaction's counts that have one
 * [epoch]:p:[bizId]:[digits]  Set     a leaf: 0 and user ids; or a branch: -1 alone
 * </pre>
 *
 * A reaction after the first has its own counts, used and pages, under {@code [epoch]:r[its id]:}. The first one's
 * {@code used} speaks for the whole item; the others say when that reaction was last loaded or changed.
 *
 * <p>An absent page means "not loaded", never "empty".
 */
final class Keys {

    static final String LEAF = "0";
    static final String BRANCH = "-1";

    private final String base;
    private final long epoch;
    private final String layout;
    private final List<String> fixed = new ArrayList<>();
    private final List<String> pageBases = new ArrayList<>();

    Keys(String prefix, Partition partition, long epoch) {
        this.base = prefix + ":{" + partition.type().name().toLowerCase(Locale.ROOT) + ":" + partition.index() + "}:";
        this.layout = partition.type().layout();
        this.epoch = epoch;
        Collections.addAll(fixed, base + "meta", base + "journal");
        for (int reaction : partition.type().reactions().ids()) {
            String cache = base + epoch + (reaction == Reactions.FIRST ? ":" : ":r" + reaction + ":");
            Collections.addAll(fixed, cache + "counts", cache + "used");
            pageBases.add(cache + "p:");
        }
        fixed.add(base + epoch + ":rules");
    }

    /** A ZSet of the latest marks on users, by their version. */
    static String users(String prefix, StoreId store) {
        return prefix + ":users:" + store.value();
    }

    /** A Hash from each running instance to its latest beat. */
    static String marks(String prefix, StoreId store) {
        return prefix + ":instances:" + store.value();
    }

    String layout() {
        return layout;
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

    /** The keys that every script gets first. */
    List<String> fixed() {
        return fixed;
    }

    /** In the reaction that has this place in the type's list. */
    String page(int place, Page page) {
        var key = new StringBuilder(base.length() + 56)
                .append(pageBases.get(place))
                .append(page.bizId())
                .append(':');
        for (int digit = page.depth() - 1; digit >= 0; digit--) {
            key.append(Character.forDigit((int) (page.prefix() >>> (4 * digit)) & 15, 16));
        }
        return key.toString();
    }
}
