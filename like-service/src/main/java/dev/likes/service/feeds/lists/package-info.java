/** A user's likes and an item's likers: the store's rows, with the unflushed changes laid over them. */
@NullMarked
package dev.likes.service.feeds.lists;

import org.jspecify.annotations.NullMarked;
