package dev.likes.service.http.access;

import dev.likes.service.runtime.settings.ClientSettings;
import dev.likes.service.runtime.settings.ClientSettings.Right;
import java.util.Locale;
import java.util.Set;

/**
 * The holder of a token, or the public.
 *
 * @param types those that it may touch; none means all
 */
public record Client(String name, Caller.Role role, Set<Right> rights, Set<String> types) {

    public static final Client PUBLIC =
            new Client("public", Caller.Role.PUBLIC, Set.of(Right.READ, Right.WRITE), Set.of());
    static final Client SERVICE = new Client(
            "service", Caller.Role.SERVICE, Set.of(Right.READ, Right.WRITE, Right.MANAGE, Right.REMOVE), Set.of());
    static final Client ADMIN = new Client("admin", Caller.Role.OPERATOR, Set.of(Right.values()), Set.of());

    static Client named(String name, ClientSettings settings) {
        return new Client(name, Caller.Role.SERVICE, Set.copyOf(settings.may()), Set.copyOf(settings.types()));
    }

    boolean mayTouch(String type) {
        return types.isEmpty() || types.contains(type.toLowerCase(Locale.ROOT));
    }
}
