/**
 * From the journal to the store. {@code FlushStep} stores one batch of an open partition. {@code RecoveryStep} makes a
 * partition continue the store again: after a first start, an emptied, restarted or failed-over Redis, a restored store, a
 * repair, or a new number of partitions.
 */
@NullMarked
package dev.likes.service.engine.cached.flush;

import org.jspecify.annotations.NullMarked;
