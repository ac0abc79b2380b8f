/** One request and its reply on Jetty: the body, errors, proxies, origins, and the bounds on clients that stall. */
@NullMarked
package dev.likes.service.http.server;

import org.jspecify.annotations.NullMarked;
