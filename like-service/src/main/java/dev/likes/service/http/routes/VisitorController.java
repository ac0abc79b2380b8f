package dev.likes.service.http.routes;

import dev.likes.service.admin.jobs.Job;
import dev.likes.service.admin.jobs.Jobs;
import dev.likes.service.admin.rules.Blocks;
import dev.likes.service.http.access.Caller;
import dev.likes.service.http.access.Callers;
import dev.likes.service.http.access.RateLimit;
import dev.likes.service.http.access.Visitors;
import dev.likes.service.http.server.Exchange;
import dev.likes.service.model.Id;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Deadline;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Visitors")
class VisitorController {

    private final Visitors visitors;
    private final Callers callers;
    private final RateLimit rateLimit;
    private final Blocks blocks;
    private final Jobs jobs;

    VisitorController(Visitors visitors, Callers callers, RateLimit rateLimit, Blocks blocks, Jobs jobs) {
        this.visitors = visitors;
        this.callers = callers;
        this.rateLimit = rateLimit;
        this.blocks = blocks;
        this.jobs = jobs;
    }

    @Schema(requiredProperties = "visitor")
    record Claim(
            @Schema(description = "The visitor's token") @Nullable
            String visitor) {}

    @PostMapping("/visitors")
    @Operation(summary = "Become a visitor, who can like without an account for a year")
    Visitors.Visitor newVisitor(Caller caller, HttpServletRequest request) {
        visitors.requireWelcome();
        if (caller.role() == Caller.Role.PUBLIC) {
            rateLimit.admitVisitor(Exchange.of(request).address());
        }
        return visitors.create();
    }

    @PostMapping("/me/claim")
    @Operation(summary = "Move a visitor's likes to the signed-in caller; a repeat moves nothing")
    CompletableFuture<Job.Done> claim(Caller caller, @RequestBody Claim claim) {
        Id user = caller.requireUser();
        if (caller.isVisitor()) {
            throw new Refusal(Reason.FORBIDDEN, "A visitor cannot claim another; sign in first");
        }
        if (claim.visitor() == null) {
            throw Refusal.invalid("visitor is missing");
        }
        rateLimit.admitWrite(user.number());
        return callers.visitorOf(claim.visitor(), Deadline.forRequest())
                .thenCompose(visitor -> visitor.map(from -> merge(from, user))
                        .orElse(CompletableFuture.completedFuture(new Job.Done(0, 0))));
    }

    /** A blocked user could otherwise go on liking through visitors. */
    private CompletableFuture<Job.Done> merge(Id visitor, Id user) {
        return blocks.isBlocked(user).thenCompose(blocked -> {
            if (blocked) {
                throw new Refusal(Reason.USER_BLOCKED, "The user is blocked");
            }
            return jobs.start(Job.mergingUsers(visitor, user), null, false);
        });
    }
}
