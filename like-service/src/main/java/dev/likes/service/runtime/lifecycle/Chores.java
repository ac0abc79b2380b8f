package dev.likes.service.runtime.lifecycle;

import dev.likes.service.delivery.DestinationList;
import dev.likes.service.delivery.Relays;
import dev.likes.service.engine.Upkeep;
import dev.likes.service.feeds.rankings.WindowList;
import dev.likes.service.feeds.rankings.WindowUpkeep;
import dev.likes.service.runtime.threads.Ticker;
import org.springframework.stereotype.Component;

/** The background work that starts once this instance has joined the others, and what it keeps telling the store. */
@Component
class Chores {

    private final Upkeep engine;
    private final DestinationList destinations;
    private final Relays relays;
    private final WindowList windows;
    private final WindowUpkeep windowUpkeep;
    private final Ticker ticker = new Ticker("timer");

    Chores(Upkeep engine, DestinationList destinations, Relays relays, WindowList windows, WindowUpkeep windowUpkeep) {
        this.engine = engine;
        this.destinations = destinations;
        this.relays = relays;
        this.windows = windows;
        this.windowUpkeep = windowUpkeep;
    }

    void start() {
        renew();
        engine.runOn(ticker);
        windowUpkeep.runOn(ticker);
    }

    /** It has to be called every few seconds. */
    void renew() {
        destinations.renew();
        windows.renew();
        // Another instance may have left messages in the outbox.
        relays.nudge();
    }

    void stop() {
        ticker.close();
    }
}
