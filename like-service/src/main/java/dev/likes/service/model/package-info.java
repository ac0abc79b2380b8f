/** The values that every part shares: a type with its partitions and reactions, ids, a change, a page and a status. */
@NullMarked
package dev.likes.service.model;

import org.jspecify.annotations.NullMarked;
