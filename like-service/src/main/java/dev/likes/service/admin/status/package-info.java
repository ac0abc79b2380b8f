/** What an operator sees: readiness, the status report, its metrics, and the long operations. */
@NullMarked
package dev.likes.service.admin.status;

import org.jspecify.annotations.NullMarked;
