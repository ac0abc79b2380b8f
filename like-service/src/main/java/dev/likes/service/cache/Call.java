package dev.likes.service.cache;

import dev.likes.service.model.Page;
import dev.likes.service.model.Partition;
import java.util.ArrayList;
import java.util.List;

/** One call of a script, being put together: the keys and arguments that follow the prelude's. */
final class Call {
    /** A long script blocks every other client of Redis. */
    static final int MOST_LIKES = 500;

    private final Keys names;
    private final int reaction;
    private final List<String> keys;
    private final List<String> args = new ArrayList<>();

    Call(String storeId, Partition partition, Keys names) {
        this.names = names;
        this.reaction = partition.type().reaction();
        this.keys = new ArrayList<>(names.ofReaction(reaction).fixed());
        arg(storeId).arg(names.layout()).arg(names.epoch());
    }

    Call arg(String value) {
        args.add(value);
        return this;
    }

    Call arg(long value) {
        return arg(Long.toString(value));
    }

    Call key(String key) {
        keys.add(key);
        return this;
    }

    Call clicks() {
        return key(names.clicks());
    }

    Call page(Page page) {
        return page(reaction, page);
    }

    Call page(int ofReaction, Page page) {
        return key(names.ofReaction(ofReaction).page(page));
    }

    /** The pages from the item's root down to this one. */
    Call path(Page page) {
        return path(reaction, page);
    }

    Call path(int ofReaction, Page page) {
        for (int level = 0; level <= page.depth(); level++) {
            page(ofReaction, page.ancestor(level));
        }
        return this;
    }

    Call rawKeys(List<String> more) {
        keys.addAll(more);
        return this;
    }

    /** The keys of the partition's first reaction. */
    Keys names() {
        return names;
    }

    List<String> keys() {
        return keys;
    }

    List<String> args() {
        return args;
    }
}
