package dev.likes.service.runtime.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;

/** The checks that the settings share. No message repeats a secret. */
final class Checks {

    private static final int TOKEN_LENGTH = 16;

    private Checks() {}

    static void require(boolean holds, String setting, String rule) {
        if (!holds) {
            throw new IllegalArgumentException("likes." + setting + " " + rule);
        }
    }

    static void atLeast(Duration least, Duration value, String setting) {
        require(
                value.compareTo(least) >= 0,
                setting,
                "must be at least " + least.toMillis() + "ms; give a unit, as in 60s");
    }

    /** An empty token switches its role off. */
    static void token(String token, String setting) {
        require(token.isEmpty() || token.length() >= TOKEN_LENGTH, setting, "must have 16 characters or more");
        headerValue(token, setting);
    }

    /** One that signs JWTs, or is empty. */
    static void secret(String secret, String setting) {
        require(
                secret.isEmpty() || secret.getBytes(UTF_8).length >= 32,
                setting,
                "must have 32 bytes or more, as HS256 requires");
        require(!secret.matches("\\$\\{.*}"), setting, "holds a placeholder that nothing filled in");
    }

    static void headerValue(String token, String setting) {
        require(token.matches("[!-~]*"), setting, "must be printable ASCII without spaces, to travel in a header");
        require(!token.contains("${"), setting, "holds a placeholder that nothing filled in");
    }

    static void httpUrl(String url, String setting) {
        require(url.matches("https?://[^\\s/]+\\S*"), setting, "must be an http or https URL, but is '" + url + "'");
    }
}
