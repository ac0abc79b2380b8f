package dev.likes.service.http.routes;

import dev.likes.service.admin.Republisher;
import dev.likes.service.admin.status.Operations;
import dev.likes.service.admin.status.StatusReport;
import dev.likes.service.admin.status.StatusReports;
import dev.likes.service.admin.verify.Verifier;
import dev.likes.service.delivery.DestinationList;
import dev.likes.service.engine.Engine;
import dev.likes.service.model.OnMismatch;
import dev.likes.service.model.Partition;
import dev.likes.service.store.BizTypes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/admin/v1")
@Tag(name = "Operations")
class AdminController {

    private final BizTypes types;
    private final Engine engine;
    private final Republisher republisher;
    private final Verifier verifier;
    private final DestinationList destinations;
    private final Operations operations;
    private final StatusReports reports;

    AdminController(
            BizTypes types,
            Engine engine,
            Republisher republisher,
            Verifier verifier,
            DestinationList destinations,
            Operations operations,
            StatusReports reports) {
        this.types = types;
        this.engine = engine;
        this.republisher = republisher;
        this.verifier = verifier;
        this.destinations = destinations;
        this.operations = operations;
        this.reports = reports;
    }

    record Flushed(int partitions) {}

    record Dropped(long dropped) {}

    @GetMapping("/status")
    @Operation(summary = "Backlog, flushes and recoveries of each type; the outbox; running operations")
    CompletableFuture<StatusReport> report() {
        return reports.collect();
    }

    @PostMapping("/flush")
    @Operation(summary = "Store all that was acknowledged before this call")
    CompletableFuture<Flushed> flush() {
        return operations.start("flush", null, "partitions", progress -> {
            List<Partition> partitions = types.storedPartitions();
            engine.flush(partitions);
            return new Flushed(partitions.size());
        });
    }

    @PostMapping("/verify/{bizType}")
    @Operation(summary = "Compare records, stored counts and the cache; with repair, mend them")
    CompletableFuture<Verifier.Verdict> verify(
            @PathVariable String bizType, @RequestParam(defaultValue = "false") boolean repair) {
        return verifier.verify(types.named(bizType), repair ? OnMismatch.REPAIR : OnMismatch.REPORT);
    }

    @PostMapping("/republish/{bizType}")
    @Operation(summary = "Announce every stored count again, zeros included")
    CompletableFuture<Republisher.Republished> republish(@PathVariable String bizType) {
        return republisher.republish(types.named(bizType));
    }

    @DeleteMapping("/outbox/{name}")
    @Operation(summary = "Drop the messages that wait for a webhook, or for rabbitmq")
    CompletableFuture<Dropped> drop(
            @PathVariable String name,
            @Parameter(description = "Only the message at the front") @RequestParam(defaultValue = "false")
                    boolean first) {
        return operations.start(
                "drop",
                null,
                "messages",
                progress -> new Dropped(first ? destinations.dropFirst(name) : destinations.drop(name)));
    }
}
