package dev.likes.service.runtime.lifecycle;

import dev.likes.service.delivery.Relays;
import dev.likes.service.engine.Engine;
import dev.likes.service.engine.Upkeep;
import dev.likes.service.model.failure.Explanations;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import dev.likes.service.store.BizTypes;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** A clean stop, after the web server has answered its last request and before the servers' clients close. */
@Component
class Shutdown implements SmartLifecycle {
    private static final int PHASE = 1000;
    private static final Duration LAST_FLUSH = Duration.ofSeconds(20);
    private static final Duration LAST_RELAY = Duration.ofSeconds(3);
    private static final Logger log = LoggerFactory.getLogger(Shutdown.class);

    private final Startup startup;

    private final BizTypes types;
    private final Engine engine;
    private final Upkeep upkeep;
    private final Relays relays;
    private volatile boolean running;

    Shutdown(Startup startup, BizTypes types, Engine engine, Upkeep upkeep, Relays relays) {
        this.startup = startup;

        this.types = types;
        this.engine = engine;
        this.upkeep = upkeep;
        this.relays = relays;
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        startup.stopUpkeep();

        if (!upkeep.isMember()) {
            return;
        }
        try {
            // A refused start has nothing to flush, and must not stand in the way of the next with other settings.
            if (startup.hasEntered() || upkeep.wasUsed()) {
                Futures.await(engine.flush(types.storedPartitions(), Deadline.in(LAST_FLUSH)));
            }
            upkeep.leave();
        } catch (RuntimeException failure) {
            log.warn("The last flush failed, so its work waits for the next: {}", Explanations.withCause(failure));
        }
        relays.stop(LAST_RELAY);
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
