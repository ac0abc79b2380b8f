/** What every route shares: problem replies, the limit on bodies, and the OpenAPI page. */
@NullMarked
package dev.likes.service.web;

import org.jspecify.annotations.NullMarked;
