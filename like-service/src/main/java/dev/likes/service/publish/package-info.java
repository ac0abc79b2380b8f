/**
 * Moves the outbox to its destinations: the broker and webhooks. Each has a relay of its own, so one that is down delays no
 * other. AMQP appears only here.
 */
@NullMarked
package dev.likes.service.publish;

import org.jspecify.annotations.NullMarked;
