package dev.likes.demo;

import dev.likes.api.LikeServiceException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers for a call that like-service failed. The cause is for the log. A reader learns only what it means for them. */
@RestControllerAdvice
class LikeFailures {

    private static final Logger log = LoggerFactory.getLogger(LikeFailures.class);

    @ExceptionHandler
    ProblemDetail likeServiceFailed(LikeServiceException failure) {
        log.warn("like-service failed a call: {}", failure.getMessage());
        return failure instanceof LikeServiceException.InvalidRequest
                ? ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, "There is no such list.")
                : ProblemDetail.forStatusAndDetail(
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "Likes cannot be shown right now. You can still read the feed.");
    }
}
