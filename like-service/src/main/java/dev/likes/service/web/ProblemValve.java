package dev.likes.service.web;

import java.io.IOException;
import java.io.Writer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** Answers with a {@link Problem} where Tomcat refuses a request itself, such as one whose address is too long. */
public final class ProblemValve extends ErrorReportValve {

    private static final JsonMapper JSON = new JsonMapper();

    @Override
    protected void report(Request request, Response response, @Nullable Throwable cause) {
        if (response.getStatus() < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        String detail = response.getStatus() == 400
                ? "The request is not valid HTTP: its address has a forbidden character, or with the headers it is too long"
                : "The request could not be served";
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        try {
            Writer body = response.getReporter();
            if (body != null) {
                body.write(JSON.writeValueAsString(Problem.of(response.getStatus(), detail)));
                response.finishResponse();
            }
        } catch (IOException clientIsGone) {
            getContainer().getLogger().debug("Could not send an error reply", clientIsGone);
        }
    }
}
