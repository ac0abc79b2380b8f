/**
 * Rankings of the likes within a window of time. The flush keeps each item's likes in buckets. This package ranks by them,
 * fills a new window from the records, and clears away the buckets that have left a window.
 */
@NullMarked
package dev.likes.service.trending;

import org.jspecify.annotations.NullMarked;
