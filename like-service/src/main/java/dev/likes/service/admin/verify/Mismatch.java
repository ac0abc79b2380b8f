package dev.likes.service.admin.verify;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * Something that verifying found.
 *
 * @param kind {@code stored-count}, {@code stored-trend}, {@code cached-count} or {@code cached-page}
 */
record Mismatch(String kind, long item, String detail) {
    /** A mismatch as the operator sees it. {@code reaction} is there on a type that has reactions. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Example(
            String kind,
            String bizId,
            String detail,
            @Nullable String reaction) {}
}
