package dev.likes.service.admin;

import dev.likes.service.batching.Deadline;
import dev.likes.service.flush.FlushCoordinator;
import dev.likes.service.model.OnMismatch;
import dev.likes.service.model.Partition;
import dev.likes.service.monitor.Operations;
import dev.likes.service.publish.DestinationList;
import dev.likes.service.store.BizTypes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Only the operator reaches {@code /admin}. */
@RestController
@RequestMapping("/admin/v1")
@Tag(name = "Operations")
class AdminController {

    private final BizTypes types;
    private final FlushCoordinator flushes;
    private final Republisher republisher;
    private final Verifier verifier;
    private final DestinationList destinations;
    private final Operations operations;

    AdminController(
            BizTypes types,
            FlushCoordinator flushes,
            Republisher republisher,
            Verifier verifier,
            DestinationList destinations,
            Operations operations) {
        this.operations = operations;
        this.destinations = destinations;
        this.types = types;
        this.flushes = flushes;
        this.republisher = republisher;
        this.verifier = verifier;
    }

    record Flushed(int partitions) {}

    record Dropped(long dropped) {}

    @PostMapping("/flush")
    @Operation(summary = "Store all that was acknowledged before this call")
    Flushed flush() {
        try (var progress = operations.begin("flush", null, "partitions")) {
            List<Partition> partitions = flushes.storedPartitions();
            flushes.flush(partitions, Deadline.forOperation());
            progress.advance(partitions.size());
            return new Flushed(partitions.size());
        }
    }

    @PostMapping("/verify/{bizType}")
    @Operation(summary = "Compare records, stored counts and the cache; with repair, mend them")
    Verifier.Verdict verify(@PathVariable String bizType, @RequestParam(defaultValue = "false") boolean repair) {
        return verifier.verify(types.named(bizType), repair ? OnMismatch.REPAIR : OnMismatch.REPORT);
    }

    @PostMapping("/republish/{bizType}")
    @Operation(summary = "Announce every stored count again, zeros included")
    Republisher.Republished republish(@PathVariable String bizType) {
        return republisher.republish(types.named(bizType));
    }

    @DeleteMapping("/outbox/{name}")
    @Operation(summary = "Drop the messages that wait for a webhook, or for rabbitmq")
    Dropped drop(
            @PathVariable String name,
            @Parameter(description = "Only the message at the front") @RequestParam(defaultValue = "false")
                    boolean first) {
        return new Dropped(first ? destinations.dropFirst(name) : destinations.drop(name));
    }
}
