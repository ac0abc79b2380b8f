/** Moves the outbox to the broker and the webhooks. Each has a relay of its own, so one that is down delays no other. */
@NullMarked
package dev.likes.service.delivery;

import org.jspecify.annotations.NullMarked;
