/** The usual designs, as one Spring MVC application. None checks a token, limits a rate or recovers from anything. */
@NullMarked
package dev.likes.bench.baselines;

import org.jspecify.annotations.NullMarked;
