/**
 * How requests wait. They never call Redis or the store on their own thread: they hand the work to a shared batch and
 * wait with a deadline, so concurrent requests cost one call, and a hung server costs a quick 503.
 */
@NullMarked
package dev.likes.service.waiting;

import org.jspecify.annotations.NullMarked;
