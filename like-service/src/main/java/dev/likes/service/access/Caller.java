package dev.likes.service.access;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Pair;
import dev.likes.service.model.Reason;
import dev.likes.service.model.Refusal;

/**
 * Whoever sent a request.
 *
 * @param userId the user it acts for, or {@link Pair#NO_USER}
 */
public record Caller(Role role, long userId) {

    static final Caller ANONYMOUS = new Caller(Role.PUBLIC, Pair.NO_USER);

    /** {@code PUBLIC} is a user, directly or through the gateway, or nobody. */
    public enum Role {
        PUBLIC,
        SERVICE,
        OPERATOR
    }

    public boolean mayUse(BizType type) {
        return role != Role.PUBLIC || type.access() == BizType.Access.PUBLIC;
    }

    public BizType requireAccessTo(BizType type) {
        if (!mayUse(type)) {
            throw refusal("bizType " + type.name() + " is open to business services only");
        }
        return type;
    }

    public long requireUser() {
        if (userId == Pair.NO_USER) {
            throw new Refusal(
                    Reason.UNAUTHENTICATED,
                    "This needs a user: send a Bearer JWT, or X-Service-Token with the user's id header");
        }
        return userId;
    }

    public void requireService() {
        if (role == Role.PUBLIC) {
            throw refusal("This needs a service token in X-Service-Token");
        }
    }

    public void requireOperator() {
        if (role != Role.OPERATOR) {
            throw refusal("This needs the admin token in X-Admin-Token");
        }
    }

    private Refusal refusal(String detail) {
        return new Refusal(equals(ANONYMOUS) ? Reason.UNAUTHENTICATED : Reason.FORBIDDEN, detail);
    }
}
