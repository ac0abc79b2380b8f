/** An HTTP load generator on one thread, which leaves as much of the machine as it can to what it measures. */
@NullMarked
package dev.likes.bench.load;

import org.jspecify.annotations.NullMarked;
