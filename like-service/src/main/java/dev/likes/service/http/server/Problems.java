package dev.likes.service.http.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.likes.service.model.failure.Explanations;
import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.runtime.threads.Background;
import dev.likes.service.runtime.threads.Deadline;
import dev.likes.service.runtime.threads.Futures;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.transaction.TransactionException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.util.DisconnectedClientHelper;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Turns every failure of a route into a {@link Problem}. */
@RestControllerAdvice
public class Problems {

    private static final Duration BETWEEN_WARNINGS = Duration.ofSeconds(10);
    private static final Logger log = LoggerFactory.getLogger(Problems.class);

    private final MeterRegistry meters;
    private volatile Deadline quietUntil = Deadline.in(Duration.ZERO);

    Problems(MeterRegistry meters) {
        this.meters = meters;
    }

    /** For a failure before Spring MVC, or of a hot route. */
    public void answer(Exchange exchange, Throwable failure) {
        ResponseEntity<Problem> reply = replyTo(exchange, Futures.causeOf(failure));
        reply.getHeaders().toSingleValueMap().forEach(exchange.response.getHeaders()::put);
        exchange.reply(
                reply.getStatusCode().value(),
                MediaType.APPLICATION_PROBLEM_JSON_VALUE,
                requireNonNull(reply.getBody()).toJson());
    }

    /** Where Jetty refuses a request itself, such as one whose address is too long. */
    public boolean answerForJetty(Request request, Response response, Callback done) {
        Problem problem = Set.of(400, 414, 431).contains(response.getStatus())
                ? Problem.of(
                        400,
                        "The request is not valid HTTP: its address has a forbidden character, or with the headers it is too long (16 KiB by default)")
                : Problem.of(response.getStatus(), "The request could not be served");
        response.setStatus(problem.status());
        if (problem.status() == 400) {
            // Jetty ends the connection, but says so only if it has read as far as the HTTP version.
            response.getHeaders().put(HttpHeaders.CONNECTION, "close");
        }
        response.getHeaders().put(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.write(true, ByteBuffer.wrap(problem.toJson()), done);
        return true;
    }

    @ExceptionHandler
    ResponseEntity<Problem> handle(Exception failure, HttpServletRequest request, HttpServletResponse response)
            throws Exception {
        if (response.isCommitted()) {
            // Too late for a status. Jetty breaks the connection, so half an export cannot pass for a whole one.
            throw failure;
        }
        response.resetBuffer();
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, null);
        return replyTo(Exchange.of(request), failure);
    }

    private ResponseEntity<Problem> replyTo(Exchange exchange, Throwable failure) {
        if (failure instanceof Error error) {
            Background.report(error);
        }
        Problem problem = problemOf(failure);
        exchange.trail().failWith(problem.code());
        meters.counter("likes.errors", "code", problem.code(), "status", Integer.toString(problem.status()))
                .increment();
        // The reply does not tell an outage from a missing grant or a wrong password.
        if (problem.status() == 503 && quietUntil.passed()) {
            quietUntil = Deadline.in(BETWEEN_WARNINGS);
            log.warn("Requests get 503: {}", Explanations.withCause(failure));
        }
        var headers = new HttpHeaders();
        headers.setContentType(MediaType.APPLICATION_PROBLEM_JSON);
        if (failure instanceof ErrorResponse spring) {
            headers.addAll(spring.getHeaders());
        }
        switch (problem.status()) {
            case 401 -> headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            case 429, 503 ->
                headers.set(
                        HttpHeaders.RETRY_AFTER,
                        Long.toString(failure instanceof Refusal refusal ? refusal.retryAfterSeconds() : 1));
            default -> {}
        }
        return new ResponseEntity<>(problem, headers, problem.status());
    }

    private static Problem problemOf(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return Problem.of(refusal);
        }
        if (failure instanceof DataAccessException || failure instanceof TransactionException) {
            return Problem.of(new Refusal(Reason.STORE_UNAVAILABLE, Explanations.forCallers(failure)));
        }
        if (NestedExceptionUtils.getMostSpecificCause(failure) instanceof StreamConstraintsException limit
                && limit.getOriginalMessage().startsWith("Token count")) {
            return Problem.of(
                    new Refusal(Reason.TOO_MANY_IDS, "The body has too many values; a query takes up to 1000 ids"));
        }
        if (failure instanceof HttpMessageNotReadableException || failure instanceof JacksonException) {
            return Problem.of(400, whyUnreadable(failure instanceof JacksonException ? failure : failure.getCause()));
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return Problem.of(
                    400, mismatch.getName() + " cannot be " + Refusal.quote(String.valueOf(mismatch.getValue())));
        }

        if (failure instanceof InvalidMediaTypeException) {
            return Problem.of(400, "Content-Type is not a media type");
        }
        if (failure instanceof ErrorResponse spring) {
            int status = spring.getStatusCode().value();
            return Problem.of(
                    status,
                    status == 404
                            ? "There is no such route"
                            : requireNonNullElse(spring.getBody().getDetail(), "The request is not valid")
                                    + (spring.getHeaders().getAccept().isEmpty()
                                            ? ""
                                            : " Send "
                                                    + spring.getHeaders()
                                                            .getAccept()
                                                            .get(0) + "."));
        }
        if (failure instanceof HttpException
                || failure.getCause() instanceof TimeoutException
                || DisconnectedClientHelper.isClientDisconnectedException(failure)) {
            return Problem.of(400, "The body broke off");
        }
        log.error("A request failed unexpectedly", failure);
        return Problem.of(500, "The service failed unexpectedly; its log has the cause");
    }

    private static String whyUnreadable(@Nullable Throwable cause) {
        if (cause instanceof UnrecognizedPropertyException unknown) {
            return "This route has no field " + Refusal.quote(unknown.getPropertyName()) + "; it takes "
                    + unknown.getKnownPropertyIds().stream()
                            .map(String::valueOf)
                            .sorted()
                            .collect(joining(", "));
        }
        if (cause instanceof MismatchedInputException mismatch
                && !mismatch.getPath().isEmpty()) {
            return mismatch.getPath().get(0).getPropertyName() + " has the wrong JSON type";
        }
        if (cause instanceof JacksonException json && !(json instanceof MismatchedInputException)) {
            return "The body is not valid JSON: " + json.getOriginalMessage();
        }
        return "The body must be one JSON object";
    }
}
