package dev.likes.e2e.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** Watches a page's real streams, and can hold their events up as a slow network would. */
final class Streams {

    private static final String WATCH = """
            const watched = { sources: [], events: 0, failures: 0, held: null };
            window.watched = watched;
            window.EventSource = class extends EventSource {
              constructor(url) {
                super(url);
                watched.sources.push(this);
                this.addEventListener('error', () => watched.failures++);
                this.addEventListener('counts', event => {
                  if (!event.isTrusted) return;
                  watched.events++;
                  if (!watched.held) return;
                  event.stopImmediatePropagation();
                  watched.held.push(() => this.dispatchEvent(new MessageEvent('counts', { data: event.data })));
                });
              }
            };""";

    private final Tab tab;

    Streams(Tab tab) {
        this.tab = tab;
        tab.page.addInitScript(WATCH);
    }

    /** How many the page has ever opened. */
    int opened() {
        return (Integer) tab.page.evaluate("watched.sources.length");
    }

    /** How many have ended or were refused. */
    int failed() {
        return (Integer) tab.page.evaluate("watched.failures");
    }

    /** The open ones, as {@code post?bizIds=1,2}. */
    List<String> open() {
        return ((List<?>)
                        tab.page.evaluate(
                                "watched.sources.filter(source => source.readyState == 1).map(source => source.url.split('/live/')[1])"))
                .stream().map(String::valueOf).toList();
    }

    void assertOpen(String... streams) {
        tab.eventually(() -> assertThat(open()).containsExactlyInAnyOrder(streams));
    }

    /** Runs the action, and waits until one more event has reached the browser. */
    void awaitEvent(Runnable action) {
        int before = events();
        action.run();
        tab.eventually(() -> assertThat(events()).isGreaterThan(before));
    }

    void awaitFirstEvent() {
        tab.eventually(() -> assertThat(events()).isPositive());
    }

    void hold() {
        tab.page.evaluate("watched.held = []");
    }

    /** Gives the page the held events, in order, and lets later ones pass. */
    void release() {
        tab.page.evaluate("async () => { for (const deliver of watched.held) await deliver(); watched.held = null }");
    }

    private int events() {
        return (Integer) tab.page.evaluate("watched.events");
    }
}
