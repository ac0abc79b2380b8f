package dev.likes.service.http.server;

import dev.likes.service.model.failure.Refusal;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;
import org.springframework.util.LinkedMultiValueMap;

/** Reads a query string strictly: a byte that is not UTF-8 is refused, and never replaced. */
final class QueryStrings {
    private static final int MOST_PARAMETERS = 1000;

    private QueryStrings() {}

    static Map<String, List<String>> parse(@Nullable String query) {
        if (query == null) {
            return Map.of();
        }
        String[] pairs = query.split("&", MOST_PARAMETERS + 1);
        if (pairs.length > MOST_PARAMETERS) {
            throw Refusal.invalid("The query string has too many parameters");
        }
        var parameters = new LinkedMultiValueMap<String, String>();
        for (String pair : pairs) {
            int equals = pair.indexOf('=');
            if (equals > 0 && pair.indexOf('%') < 0 && pair.indexOf('+') < 0) {
                // The decoder would copy a list of ids character by character.
                parameters.add(pair.substring(0, equals), pair.substring(equals + 1));
                continue;
            }
            try {
                UrlEncoded.decodeUtf8To(pair, 0, pair.length(), parameters::add, false, false, false);
            } catch (IllegalArgumentException malformed) {
                throw Refusal.invalid("The query string is not validly encoded");
            }
        }
        return parameters;
    }
}
