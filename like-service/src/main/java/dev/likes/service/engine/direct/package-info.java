/**
 * The engine without Redis. {@code Commits} stores the changes that wait, under their partition's lock, and answers from what
 * really changed; a read is a {@code Snapshot} of the store. Nothing is kept between requests, so any number of instances can share a store.
 */
@NullMarked
package dev.likes.service.engine.direct;

import org.jspecify.annotations.NullMarked;
