package dev.likes.service.redis;

import java.time.Duration;

/**
 * Permission to load an item, given at a time in an epoch. A load stamps its item, reads the store, then installs. A stamped item
 * cannot be evicted for the minimum residence, and an install later than that is refused. So a page that is absent at the
 * install was absent, and therefore unchanged, all along, and what the store said is still true.
 */
public record Stamp(long epoch, long time) {

    /** How long an item stays at least; also how long a load may take. */
    public static final Duration MINIMUM_RESIDENCE = Duration.ofSeconds(3);
}
