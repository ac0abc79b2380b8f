/** The few values that every part shares: a type and its partitions, a change, a page, and a refusal. */
@NullMarked
package dev.likes.service.model;

import org.jspecify.annotations.NullMarked;
