/**
 * What an instance keeps from the journal: exact copies of the items that it is asked about most, and the unflushed changes.
 * One {@code JournalReader} for each partition keeps both current.
 */
@NullMarked
package dev.likes.service.engine.cached.copies;

import org.jspecify.annotations.NullMarked;
