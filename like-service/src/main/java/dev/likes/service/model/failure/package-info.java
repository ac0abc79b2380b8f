/**
 * How failures are told: a {@code Refusal} goes to the caller, and a {@code FailureLog} tells the operator when background
 * work starts and stops failing.
 */
@NullMarked
package dev.likes.service.model.failure;

import org.jspecify.annotations.NullMarked;
