package dev.likes.service.cache;

import dev.likes.service.model.Page;
import dev.likes.service.model.Pair;
import dev.likes.service.model.Partition;

/**
 * A guess at how deep each item's pages go. A script must declare its keys, and declaring all nine levels for every
 * like would cost more than the like. Items may share a slot: a wrong guess costs spare keys or a second call.
 */
final class DepthHints {

    private static final int SLOT_BITS = 18;

    private final byte[] depths = new byte[1 << SLOT_BITS];

    int of(Partition partition, Pair pair) {
        return pair.hasUser() ? depths[slot(partition, pair)] : 0;
    }

    void learn(Partition partition, Pair pair, Answer answer) {
        if (pair.hasUser()) {
            depths[slot(partition, pair)] = (byte) Math.max(answer.depth(), Page.depthFor(answer.count()));
        }
    }

    private static int slot(Partition partition, Pair pair) {
        long mixed = (pair.bizId() * 31 + partition.type().id()) * 0x9E3779B97F4A7C15L;
        return (int) (mixed >>> (Long.SIZE - SLOT_BITS));
    }
}
