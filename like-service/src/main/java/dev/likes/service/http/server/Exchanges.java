package dev.likes.service.http.server;

import static java.util.Objects.requireNonNullElse;

import dev.likes.service.http.access.Callers;
import dev.likes.service.model.IdKind;
import dev.likes.service.runtime.settings.LikeSettings;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.stereotype.Component;

/** What every {@link Exchange} shares. */
@Component
public final class Exchanges {

    /** Room for 1,000 items with their owners and states. */
    private static final int BODY_BYTES = 128 << 10;

    /** Room for 1,000 ids of 2,048 bytes, where JSON's escapes triple each. */
    private static final int TEXT_BODY_BYTES = 6 << 20;

    final Callers callers;
    final Proxies proxies;
    final RequestMeter meter;
    final Stalls stalls;
    final String contextPath;
    final int mostBodyBytes;
    private final UnfinishedHeads heads;

    Exchanges(
            Callers callers,
            RequestMeter meter,
            Proxies proxies,
            Stalls stalls,
            UnfinishedHeads heads,
            LikeSettings settings,
            ServerProperties server) {
        this.callers = callers;
        this.proxies = proxies;
        this.meter = meter;
        this.stalls = stalls;
        this.heads = heads;
        this.contextPath = requireNonNullElse(server.getServlet().getContextPath(), "");
        boolean text = settings.auth().userIds() == IdKind.TEXT
                || settings.types().values().stream().anyMatch(type -> type.ids() == IdKind.TEXT);
        this.mostBodyBytes = text ? TEXT_BODY_BYTES : BODY_BYTES;
    }

    public Exchange begin(Request request, Response response, Callback done) {
        return new Exchange(this, request, response, Callback.from(heads.begin(request), done));
    }
}
