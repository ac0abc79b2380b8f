package dev.likes.service.http.server;

import dev.likes.service.runtime.settings.LikeSettings;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.InetAddressSet;
import org.springframework.stereotype.Component;

/** Believes {@code X-Forwarded-*} only from {@code likes.trusted-proxies}. Jetty's own support would believe anyone. */
@Component
final class Proxies {

    private static final Pattern WITH_PORT = Pattern.compile("^([\\d.]+|\\[.*]):\\d+$");
    private static final Pattern WITH_DEFAULT_PORT = Pattern.compile("^(http:.*):80$|^(https:.*):443$");

    private final InetAddressSet trusted = new InetAddressSet();

    Proxies(LikeSettings settings) {
        trusted.addAll(settings.trustedProxies());
    }

    /** The last address on the request's way that is no trusted proxy. What stands before it, the client has chosen. */
    String clientOf(Request request) {
        String address = Request.getRemoteAddr(request);
        List<String> hops = request.getHeaders().getCSV("X-Forwarded-For", false);
        for (int i = hops.size() - 1; i >= 0 && isTrusted(address); i--) {
            address = WITH_PORT.matcher(hops.get(i)).replaceFirst("$1");
        }
        return address;
    }

    /** The scheme, host and port that the client has called, as in an {@code Origin} header. */
    String originOf(Request request) {
        String scheme = forwarded(request, "X-Forwarded-Proto", request.isSecure() ? "https" : "http");
        String host =
                forwarded(request, "X-Forwarded-Host", request.getHttpURI().getAuthority());
        return WITH_DEFAULT_PORT.matcher(scheme + "://" + host).replaceFirst("$1$2");
    }

    private String forwarded(Request request, String header, String otherwise) {
        List<String> values = request.getHeaders().getCSV(header, false);
        return values.isEmpty() || !isTrusted(Request.getRemoteAddr(request)) ? otherwise : values.get(0);
    }

    private boolean isTrusted(String address) {
        InetAddress parsed = NetUtil.createInetAddressFromIpAddressString(address);
        return parsed != null && trusted.test(parsed);
    }
}
