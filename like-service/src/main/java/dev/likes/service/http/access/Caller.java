package dev.likes.service.http.access;

import dev.likes.service.model.Audience;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.model.Reaction;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Whoever sent a request.
 *
 * @param user the user it acts for, or {@link Id#NO_USER}
 * @param address tells it from others if it is anonymous, and is null otherwise
 */
public record Caller(Client client, Id user, @Nullable String address) {

    /** {@code PUBLIC} is a user, directly or through the gateway, or nobody. */
    public enum Role {
        PUBLIC,
        SERVICE,
        OPERATOR
    }

    public Role role() {
        return client.role();
    }

    public boolean mayUse(BizType type) {
        return role() == Role.PUBLIC ? type.rules().access() != BizType.Access.SERVICES : client.mayTouch(type.name());
    }

    public boolean isVisitor() {
        return Visitors.isVisitor(user);
    }

    public Audience audience() {
        return role() == Role.PUBLIC ? Audience.PUBLIC : Audience.SERVICES;
    }

    public BizType requireWritesTo(BizType type) {
        if (requireAccessTo(type).rules().access() == BizType.Access.SERVICES_WRITE && role() == Role.PUBLIC) {
            throw refusal("bizType " + type.name() + " takes likes only through business services");
        }
        if (role() == Role.PUBLIC && isVisitor() && !type.rules().visitors()) {
            throw refusal("bizType " + type.name() + " takes no likes from visitors; sign in first");
        }
        return type;
    }

    public BizType requireAccessTo(BizType type) {
        if (!mayUse(type)) {
            throw role() != Role.PUBLIC
                    ? otherType()
                    : refusal("bizType " + type.name() + " is open to business services only");
        }
        return type;
    }

    /** Who gave a reaction is for services, unless the type shows that. */
    public Reaction requireLikersOf(Reaction reaction) {
        if (!requireAccessTo(reaction.type()).rules().showsUsersOf(reaction)) {
            requireService();
        }
        return reaction;
    }

    /** A ranking gives items' ids away, and an id can be a secret address. */
    public BizType requireRankingsOf(BizType type) {
        if (!requireAccessTo(type).rules().publicRankings()) {
            requireService();
        }
        return type;
    }

    public Id requireUser() {
        if (user.equals(Id.NO_USER)) {
            throw new Refusal(Reason.UNAUTHENTICATED, "This needs a user" + howToNameOne());
        }
        return user;
    }

    void requireService() {
        if (role() == Role.PUBLIC) {
            throw refusal("This needs a service token in X-Service-Token");
        }
    }

    public void requireOperator() {
        if (role() != Role.OPERATOR) {
            throw refusal("This needs the admin token in X-Admin-Token");
        }
    }

    private String howToNameOne() {
        return switch (role()) {
            case OPERATOR ->
                ", but X-Admin-Token names none, and a JWT is ignored beside it: send the JWT without the admin token";
            case SERVICE ->
                ", and a JWT is ignored beside X-Service-Token: name the user in the header that the service's"
                        + " likes.auth.user-header sets (X-User-Id by default), or send the JWT alone";
            case PUBLIC -> ": send a Bearer JWT alone, or X-Service-Token with the user's id header";
        };
    }

    Refusal otherType() {
        return refusal("The client " + client.name() + " may touch only "
                + String.join(", ", new TreeSet<>(client.types())) + ", and this call would touch another type");
    }

    Refusal refusal(String detail) {
        return new Refusal(address != null ? Reason.UNAUTHENTICATED : Reason.FORBIDDEN, detail);
    }
}
