/**
 * What runs outside the application context: the check of variables, the choice of parts to load, the line for a start
 * that fails, and the exit when memory runs out.
 */
@NullMarked
package dev.likes.service.runtime.launch;

import org.jspecify.annotations.NullMarked;
