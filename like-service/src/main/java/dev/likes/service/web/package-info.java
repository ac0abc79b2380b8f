/** What every route shares, such as problem replies and the limit on bodies; and the OpenAPI and console pages. */
@NullMarked
package dev.likes.service.web;

import org.jspecify.annotations.NullMarked;
