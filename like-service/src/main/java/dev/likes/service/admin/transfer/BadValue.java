package dev.likes.service.admin.transfer;

import static java.util.Objects.requireNonNull;

import dev.likes.service.model.failure.Refusal;

/** Why one row is rejected. */
final class BadValue extends Exception {

    BadValue(String column, String value, String cause) {
        this(column + " " + Refusal.quote(value) + " " + cause);
    }

    BadValue(String reason) {
        super(reason, null, false, false);
    }

    String reason() {
        return requireNonNull(getMessage());
    }
}
