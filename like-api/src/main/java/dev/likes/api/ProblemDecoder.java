package dev.likes.api;

import com.fasterxml.jackson.databind.JsonNode;
import feign.Response;
import feign.codec.ErrorDecoder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Turns an error reply into the {@link LikeServiceException} for its case. */
final class ProblemDecoder implements ErrorDecoder {

    @Override
    public LikeServiceException decode(String method, Response response) {
        JsonNode problem = problemIn(response);
        int status = response.status();
        // Spring Cloud makes this reply up itself. A server's has headers or a problem document.
        if (status == 503 && response.headers().isEmpty() && !problem.has("code")) {
            return new LikeServiceException.Unavailable(
                    503,
                    "no-instance",
                    "The load balancer knows no instance for "
                            + response.request().url(),
                    null);
        }
        String code = problem.path("code").asText("unknown");
        String detail = problem.path("detail")
                .asText("HTTP " + status + " from " + response.request().url());
        if (code.equals("unknown-biz-type")) {
            return new LikeServiceException.UnknownBizType(status, code, detail);
        }
        if (LikeServiceException.RuledOut.CODES.contains(code)) {
            return new LikeServiceException.RuledOut(status, code, detail);
        }
        return switch (status) {
            case 400, 413 -> new LikeServiceException.InvalidRequest(status, code, detail);
            case 401, 403 -> new LikeServiceException.AccessDenied(status, code, detail);
            case 429 -> new LikeServiceException.RateLimited(status, code, detail, retryAfter(response));
            case 502, 503, 504 -> new LikeServiceException.Unavailable(status, code, detail, null);
            default -> new LikeServiceException(status, code, detail, null);
        };
    }

    /** A proxy's error page is no problem document; then the status alone must do. */
    private static JsonNode problemIn(Response response) {
        try {
            return response.body() == null
                    ? Json.MAPPER.missingNode()
                    : Json.MAPPER.readTree(response.body().asInputStream());
        } catch (IOException notJson) {
            return Json.MAPPER.missingNode();
        }
    }

    private static Duration retryAfter(Response response) {
        return Duration.ofSeconds(response.headers().getOrDefault("Retry-After", List.of()).stream()
                .filter(value -> value.matches("\\d{1,9}"))
                .mapToLong(Long::parseLong)
                .findFirst()
                .orElse(1));
    }
}
