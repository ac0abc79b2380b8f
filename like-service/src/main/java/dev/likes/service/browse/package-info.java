/** Lists and the ranking. Lists come from the store, as of the last flush; the ranking lays Redis's live counts over it. */
@NullMarked
package dev.likes.service.browse;

import org.jspecify.annotations.NullMarked;
