package dev.likes.service.live;

import dev.likes.service.access.Caller;
import dev.likes.service.failure.Reason;
import dev.likes.service.failure.Refusal;
import dev.likes.service.ids.IdReader;
import dev.likes.service.like.RequestIds;
import dev.likes.service.like.Statuses;
import dev.likes.service.model.BizType;
import dev.likes.service.model.Id;
import dev.likes.service.store.BizTypes;
import dev.likes.service.store.TypeChanged;
import dev.likes.service.web.outlets.Outlets;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Likes")
class LiveController {

    private final BizTypes types;
    private final IdReader ids;
    private final Statuses statuses;
    private final LiveStreams streams;

    LiveController(BizTypes types, IdReader ids, Statuses statuses, LiveStreams streams) {
        this.types = types;
        this.ids = ids;
        this.statuses = statuses;
        this.streams = streams;
    }

    @GetMapping("/api/v1/live/{bizType}")
    @Operation(
            summary = "The counts of up to 200 items, as server-sent events",
            description =
                    "The reply never ends, so this page cannot show it; use curl -N. The first `counts` event has every item, and later ones those that changed.")
    @Parameter(name = "bizIds", in = ParameterIn.QUERY, example = "1,2,3")
    @ApiResponse(
            responseCode = "200",
            description = "A stream",
            content =
                    @Content(
                            mediaType = "text/event-stream",
                            schema =
                                    @Schema(
                                            implementation = String.class,
                                            example =
                                                    "event: counts\ndata: {\"items\":[{\"bizId\":\"1\",\"count\":7}]}\n\n")))
    void live(Caller caller, @PathVariable String bizType, HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        BizType type = caller.requireAccessTo(types.named(bizType));
        List<Id> items = RequestIds.itemsInQuery(request, ids, type);
        if (items.isEmpty()) {
            throw new Refusal(Reason.INVALID_REQUEST, "bizIds must have 1 to 200 ids");
        }
        if (request.getMethod().equals("HEAD")) {
            response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
            return;
        }
        Runnable leave = streams.admit(Outlets.bytesOf(request) + EventStream.bytesOf(type, items));
        try {
            var reader = Statuses.Reader.of(caller, request).withoutUser();
            List<String> first =
                    TypeChanged.repeating(() -> Events.items(statuses, types.named(bizType), items, reader));
            // Tells nginx to pass each event on at once.
            response.setHeader("X-Accel-Buffering", "no");
            Outlets.open(
                    request,
                    response,
                    MediaType.TEXT_EVENT_STREAM_VALUE,
                    outlet -> streams.add(type, new EventStream(outlet, items, first, leave)),
                    leave);
        } catch (IOException | ServletException | RuntimeException failure) {
            leave.run();
            throw failure;
        }
    }
}
