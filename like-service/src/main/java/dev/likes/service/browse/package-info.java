/**
 * Lists and the all-time ranking. Both start from the store: a list lays the journal's unflushed changes over its rows,
 * and the ranking lays Redis's live counts over its leaders.
 */
@NullMarked
package dev.likes.service.browse;

import org.jspecify.annotations.NullMarked;
