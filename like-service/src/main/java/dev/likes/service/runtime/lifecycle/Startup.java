package dev.likes.service.runtime.lifecycle;

import dev.likes.service.engine.Upkeep;
import dev.likes.service.ledger.LateCounts;
import dev.likes.service.model.failure.Explanations;
import dev.likes.service.model.failure.FailureLog;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Ticker;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.PartitionState;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * The last step of a start, once the ports are open: joins the other instances, brings the store to this instance's
 * settings, checks each partition, and starts the timers. So a start that fails earlier changes nothing for the others.
 */
@Component
public class Startup {
    private static final Duration RETRY = Duration.ofMillis(500);
    private static final Duration WATCH = Duration.ofSeconds(5);
    private static final Logger log = LoggerFactory.getLogger(Startup.class);

    private final Upkeep engine;
    private final TypeChanges typeChanges;
    private final Repartitions repartitions;
    private final LateCounts lateCounts;
    private final BizTypes types;
    private final Chores chores;
    private final Ticker ticker = new Ticker("membership");
    private final FailureLog entering = new FailureLog(log, "Getting ready");
    private final FailureLog upkeep = new FailureLog(log, "Keeping in step with the other instances");

    private volatile boolean entered;
    private volatile @Nullable Refusal outdated;

    Startup(
            Upkeep engine,
            TypeChanges typeChanges,
            Repartitions repartitions,
            LateCounts lateCounts,
            BizTypes types,
            Chores chores) {
        this.engine = engine;
        this.typeChanges = typeChanges;
        this.repartitions = repartitions;
        this.lateCounts = lateCounts;
        this.types = types;
        this.chores = chores;
    }

    /** A separate management port has a context of its own, whose event comes earlier. */
    @EventListener
    void onStarted(ContextRefreshedEvent event) {
        ApplicationContext context = event.getApplicationContext();
        if (context.getBeanNamesForType(Startup.class).length > 0) {
            start();
        }
    }

    /** A Redis that is set up wrongly stops start-up. One that is only down does not: readiness reports that. */
    private void start() {
        typeChanges.check();
        ticker.every(Upkeep.BEAT, () -> upkeep.attempt("beat", this::beat));
        // Lettuce connects to a cluster's node on first use, and rejects commands until it has.
        for (Deadline deadline = Deadline.forRequest(); !entered && entering.current() == null; ) {
            try {
                enter();
            } catch (Refusal refusal) {
                if (refusal.reason() == Reason.REDIS_MISCONFIGURED || refusal.reason() == Reason.SETTINGS_CONFLICT) {
                    throw refusal;
                }
                if (deadline.passed()) {
                    entering.report(refusal);
                } else {
                    Background.pause(Duration.ofMillis(50));
                }
            }
        }
        ticker.every(RETRY, () -> {
            if (!entered) {
                entering.attempt(this::enter);
            }
        });

        ticker.every(WATCH, () -> upkeep.attempt("watch", this::watch));
    }

    /** Why this instance cannot serve although Redis answers, in plain words. */
    public @Nullable String obstacle() {
        if (!entered) {
            Throwable failure = entering.failure();
            return failure == null ? "The instance is starting" : Explanations.forCallers(failure);
        }
        Refusal refusal = engine.refusal() != null ? engine.refusal() : outdated;
        return refusal == null ? null : refusal.detail();
    }

    boolean hasEntered() {
        return entered;
    }

    /** Ends the timers and the beats. */
    public void stopUpkeep() {
        ticker.close();
        chores.stop();
    }

    private void enter() {
        engine.join();
        typeChanges.imposeIdsAndReactions();
        repartitions.impose();
        engine.recover(types.configuredPartitions());
        typeChanges.publish();
        // An instance without Redis may have died before it announced them.
        types.stored().forEach(lateCounts::announce);
        chores.start();
        entered = true;
    }

    private void beat() {
        if (entered || engine.isMember()) {
            engine.beat();
        }
    }

    private void watch() {
        if (entered) {
            types.refresh();
            outdated = repartitions
                    .watch()
                    .map(PartitionState::differs)
                    .or(typeChanges::outdatedIds)
                    .orElse(null);
            chores.renew();
        }
    }
}
