package dev.likes.service.redis;

import dev.likes.service.model.Page;
import java.util.ArrayList;
import java.util.List;

/** One call of a script, being put together: the keys and arguments that follow the prelude's. */
final class Call {
    /** A long script blocks every other client of Redis. */
    static final int MOST_LIKES = 500;

    private final Keys names;

    private final List<String> keys;
    private final List<String> args = new ArrayList<>();

    Call(String storeId, Keys names) {
        this.names = names;
        this.keys = new ArrayList<>(names.fixed());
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

    Call page(int place, Page page) {
        return key(names.page(place, page));
    }

    /** The pages from the item's root down to this one. */
    Call path(int place, Page page) {
        for (int level = 0; level <= page.depth(); level++) {
            page(place, page.ancestor(level));
        }
        return this;
    }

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
