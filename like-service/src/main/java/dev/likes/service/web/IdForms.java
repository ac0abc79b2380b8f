package dev.likes.service.web;

import dev.likes.service.model.IdKind;
import dev.likes.service.settings.LikeSettings;

/**
 * What the deployment's ids ask of HTTP.
 *
 * @param text whether the ids of any type, or of users, are text: long, and with any character in them
 */
record IdForms(boolean text) {

    private static final int BODY_BYTES = 64 * 1024;

    /** Room for 1,000 ids of 1,000 bytes. */
    private static final int TEXT_BODY_BYTES = 1024 * 1024;

    static IdForms of(LikeSettings settings) {
        return new IdForms(settings.auth().userIds() == IdKind.TEXT
                || settings.types().values().stream().anyMatch(type -> type.ids() == IdKind.TEXT));
    }

    int maxBodyBytes() {
        return text ? TEXT_BODY_BYTES : BODY_BYTES;
    }
}
