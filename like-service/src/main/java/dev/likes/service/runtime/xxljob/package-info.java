/** The xxl-job executor, and its one job, which flushes. */
@NullMarked
package dev.likes.service.runtime.xxljob;

import org.jspecify.annotations.NullMarked;
