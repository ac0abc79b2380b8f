/** The API. {@code HotRoutes} has likes, statuses and streams, and Spring MVC's controllers have the rest. */
@NullMarked
package dev.likes.service.http.routes;

import org.jspecify.annotations.NullMarked;
