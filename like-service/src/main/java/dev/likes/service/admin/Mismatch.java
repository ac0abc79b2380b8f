package dev.likes.service.admin;

/**
 * Something that verifying found.
 *
 * @param kind {@code stored-count}, {@code cached-count} or {@code cached-page}
 */
record Mismatch(String kind, String bizId, String detail) {

    Mismatch(String kind, long bizId, String detail) {
        this(kind, Long.toString(bizId), detail);
    }
}
