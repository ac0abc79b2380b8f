/** Runs like-service and the baselines under the same load, checks what each stored, and writes the report. */
@NullMarked
package dev.likes.bench;

import org.jspecify.annotations.NullMarked;
