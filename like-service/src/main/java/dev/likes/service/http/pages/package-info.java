/** What a browser loads: the button's script, the console and the OpenAPI page. */
@NullMarked
package dev.likes.service.http.pages;

import org.jspecify.annotations.NullMarked;
