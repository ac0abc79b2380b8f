/**
 * The most liked items, of all time and within a window. The flush keeps each item's likes in buckets; this package ranks by
 * them, fills a new window from the records, and clears away old buckets.
 */
@NullMarked
package dev.likes.service.feeds.rankings;

import org.jspecify.annotations.NullMarked;
