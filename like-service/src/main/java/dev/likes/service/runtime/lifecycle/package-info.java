/**
 * An instance's first and last steps. {@code Startup} changes nothing that other instances share until all else has started
 * well, and {@code Shutdown} makes the last flush.
 */
@NullMarked
package dev.likes.service.runtime.lifecycle;

import org.jspecify.annotations.NullMarked;
