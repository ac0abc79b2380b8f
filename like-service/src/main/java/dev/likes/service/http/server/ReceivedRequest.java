package dev.likes.service.http.server;

import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** A request as Spring MVC gets it, with a body that has been read already served from memory. */
final class ReceivedRequest extends Request.Wrapper {

    private final HttpURI address;
    private final Content.Source body;

    ReceivedRequest(Request request, byte @Nullable [] body) {
        super(request);
        HttpURI sent = request.getHttpURI();
        // Spring MVC would drop what follows a semicolon, and purge the item "a" in place of "a;b".
        this.address = sent.getPath().contains(";")
                ? HttpURI.build(sent, sent.getPath().replace(";", "%3B"), null, sent.getQuery())
                        .asImmutable()
                : sent;
        this.body = body == null ? request : Content.Source.from(ByteBuffer.wrap(body));
    }

    @Override
    public HttpURI getHttpURI() {
        return address;
    }

    @Override
    public Content.@Nullable Chunk read() {
        return body.read();
    }

    @Override
    public void demand(Runnable whenReadable) {
        body.demand(whenReadable);
    }

    /** The {@link BodyReader} sees to what is left. */
    @Override
    public boolean consumeAvailable() {
        return true;
    }
}
