package dev.likes.service.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The store's list of where count events go, so that an instance which has not been told of one still writes its messages. */
public interface Destinations {

    /**
     * One destination. Its address and secret are never stored.
     *
     * @param types names in lower case; none means all
     * @param wantedAt when an instance last had it in its settings, by the store's clock
     */
    record Entry(
            String name,
            List<String> types,
            long wantedAt,
            @Nullable String lastError) {}

    /** Whether the first list of types has all of the second. */
    static boolean covers(List<String> types, List<String> others) {
        return types.isEmpty() || (!others.isEmpty() && types.containsAll(others));
    }

    List<Entry> destinations();

    /** Adds the destination, or updates it. */
    void want(String name, List<String> types, long now);

    void noteError(String name, @Nullable String error);

    void forget(String name);
}
