package dev.likes.service.web;

import dev.likes.service.failure.Refusal;
import java.io.IOException;
import java.io.Writer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;

/** Answers with a {@link Problem} where Tomcat refuses a request itself, such as one whose address is too long. */
public final class ProblemValve extends ErrorReportValve {

    @Override
    protected void report(Request request, Response response, @Nullable Throwable cause) {
        if (response.getStatus() < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        String detail = response.getStatus() == 400 ? whyInvalid(request) : "The request could not be served";
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        try {
            Writer body = response.getReporter();
            if (body != null) {
                body.write(Problem.of(response.getStatus(), detail).toJson());
                response.finishResponse();
            }
        } catch (IOException clientIsGone) {
            getContainer().getLogger().debug("Could not send an error reply", clientIsGone);
        }
    }

    private static String whyInvalid(Request request) {
        String host = request.getHeader("Host");
        return host != null && host.contains("_")
                ? "The host name " + Refusal.quote(host)
                        + " has an underscore, which is not valid there; call the service by a name with a hyphen"
                : "The request is not valid HTTP: its address has a forbidden character, or with the headers it is too long (16 KiB by default)";
    }
}
