/**
 * Replies that go on for hours. An unfinished request keeps about 100 KB of Tomcat's buffers, which for 10,000 streams would
 * be a gigabyte. So once its headers are sent, an HTTP/1 connection is taken from Tomcat as a WebSocket's is.
 */
@NullMarked
package dev.likes.service.web.outlets;

import org.jspecify.annotations.NullMarked;
