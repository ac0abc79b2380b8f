package dev.likes.service.feeds.rankings;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.likes.service.model.BizType;
import dev.likes.service.model.Window;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.Catalog;
import dev.likes.service.store.Trends;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.stereotype.Component;

/** The windows in this instance's settings, which it keeps on the store's list. */
@Component
public class WindowList {

    private static final Duration RENEW_AFTER = Duration.ofMinutes(1);

    private final BizTypes types;
    private final LikeSettings settings;
    private final Trends trends;
    private final Catalog catalog;

    WindowList(BizTypes types, LikeSettings settings, Trends trends, Catalog catalog) {
        this.types = types;
        this.settings = settings;
        this.trends = trends;
        this.catalog = catalog;
    }

    /** Tells the store of this instance's windows. It has to be called every few seconds. */
    public void renew() {
        if (types.configured().stream()
                .allMatch(type -> settings.of(type).rankingWindows().isEmpty())) {
            return;
        }
        long now = catalog.now();
        Set<List<Integer>> fresh = trends.windows().stream()
                .filter(window -> Math.abs(now - window.wantedAt()) <= RENEW_AFTER.toMillis())
                .map(window -> List.of(window.typeId(), window.seconds()))
                .collect(toSet());
        for (BizType type : types.configured()) {
            for (Duration length : settings.of(type).rankingWindows()) {
                if (!fresh.contains(List.of(type.id(), (int) length.toSeconds()))) {
                    trends.want(Window.empty(type.id(), (int) length.toSeconds(), now));
                }
            }
        }
    }

    /** The length that a request names, which must be one of the type's. */
    Duration named(BizType type, String text) {
        List<Duration> lengths = settings.of(type).rankingWindows();
        Duration length = text.matches("(?i)\\d{1,9}[smhd]") ? DurationStyle.SIMPLE.parse(text) : Duration.ZERO;
        if (!lengths.contains(length)) {
            throw Refusal.invalid(
                    "window cannot be " + Refusal.quote(text) + "; likes.types." + type.name() + ".ranking-windows has "
                            + (lengths.isEmpty()
                                    ? "none"
                                    : lengths.stream().map(Window::spelled).collect(joining(", "))));
        }
        return length;
    }
}
