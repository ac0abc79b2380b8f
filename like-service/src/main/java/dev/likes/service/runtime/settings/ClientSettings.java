package dev.likes.service.runtime.settings;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code likes.auth.clients.<name>}: a business service or a monitor, with what it may do.
 *
 * @param token more than one while it is being changed
 * @param types none means all
 */
public record ClientSettings(
        @DefaultValue List<String> token,
        @DefaultValue List<String> types,
        @DefaultValue({"read", "write"}) List<Right> may) {

    public enum Right {
        READ,
        WRITE,
        MANAGE,
        REMOVE,
        MONITOR
    }

    /** The audit log has these names for the callers that have none of their own. */
    private static final Set<String> RESERVED = Set.of("admin", "service", "public");

    public ClientSettings {
        types = types.stream().map(type -> type.toLowerCase(Locale.ROOT)).toList();
    }

    void check(String name, Set<String> declaredTypes) {
        String setting = "auth.clients." + name;
        Checks.require(
                name.matches(TypeSettings.NAME) && !RESERVED.contains(name.toLowerCase(Locale.ROOT)),
                setting,
                "needs a name that matches " + TypeSettings.NAME + ", other than admin, service and public");
        Checks.require(!token.isEmpty() && !token.contains(""), setting + ".token", "is missing");
        token.forEach(each -> Checks.token(each, setting + ".token"));
        Checks.require(!may.isEmpty(), setting + ".may", "needs one of read, write, manage, remove and monitor");
        types.forEach(type -> Checks.require(
                declaredTypes.contains(type),
                setting + ".types",
                "has '" + type + "', which is not declared under likes.types"));
    }

    @Override
    public String toString() {
        return "ClientSettings" + may + types;
    }
}
