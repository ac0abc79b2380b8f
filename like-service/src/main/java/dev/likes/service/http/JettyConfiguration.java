package dev.likes.service.http;

import dev.likes.service.http.routes.HotRoutes;
import dev.likes.service.http.server.CrossOrigins;
import dev.likes.service.http.server.Exchanges;
import dev.likes.service.http.server.Problems;
import dev.likes.service.http.server.ServerThreads;
import dev.likes.service.http.server.UnfinishedHeads;
import dev.likes.service.runtime.settings.LikeSettings;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.http.UriCompliance.Violation;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.springframework.boot.jetty.autoconfigure.JettyServerProperties;
import org.springframework.boot.jetty.servlet.JettyServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.ApplicationContext;
import org.springframework.stereotype.Component;

/** Puts the {@link FrontHandler} just before Spring MVC, within whatever Spring Boot's settings wrap around that. */
@Component
class JettyConfiguration implements WebServerFactoryCustomizer<JettyServletWebServerFactory> {

    private static final int CONNECTIONS_BESIDE_STREAMS = 8192;

    /** A connection that finds this queue full tries again only after a second. */
    private static final int ACCEPT_QUEUE = 4096;

    /** Left to itself, the kernel would keep megabytes for each client that does not read. */
    private static final int SEND_BUFFER_BYTES = 64 * 1024;

    /** A text id may hold any character. Routes split the address as it was sent, and decode each segment once. */
    private static final UriCompliance TEXT_IDS = UriCompliance.DEFAULT.with(
            "text ids",
            Violation.AMBIGUOUS_PATH_SEGMENT,
            Violation.AMBIGUOUS_PATH_SEPARATOR,
            Violation.AMBIGUOUS_PATH_PARAMETER,
            Violation.AMBIGUOUS_PATH_ENCODING,
            Violation.AMBIGUOUS_EMPTY_SEGMENT,
            Violation.SUSPICIOUS_PATH_CHARACTERS);

    private final ApplicationContext beans;
    private final LikeSettings settings;

    JettyConfiguration(ApplicationContext beans, LikeSettings settings) {
        this.beans = beans;
        this.settings = settings;
    }

    @Override
    public void customize(JettyServletWebServerFactory factory) {
        if (factory.getSelectors() < 0) {
            factory.setSelectors(Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2)));
        }
        boolean ownQueue =
                beans.getBean(JettyServerProperties.class).getThreads().getMaxQueueCapacity() != null;
        if (!ownQueue && factory.getThreadPool() instanceof QueuedThreadPool configured) {
            factory.setThreadPool(new ServerThreads(configured));
        }
        factory.addServerCustomizers(server -> customize(server, beans.getBean(HotRoutes.class)::serve));
    }

    void customize(Server server, FrontHandler.Shortcut hot) {
        Problems problems = beans.getBean(Problems.class);
        var context = server.getDescendant(ServletContextHandler.class);
        context.getServletHandler().setDecodeAmbiguousURIs(true);
        context.setErrorHandler(problems::answerForJetty);
        server.setErrorHandler(problems::answerForJetty);
        var front = new FrontHandler(beans.getBean(Exchanges.class), beans.getBean(CrossOrigins.class), hot, problems);
        Handler.Singleton parent = server;
        while (parent.getHandler() instanceof Handler.Singleton next && !next.equals(context)) {
            parent = next;
        }
        parent.insertHandler(front);
        // Only a server whose handlers are fixed runs them on the thread that reads the sockets.
        server.setDynamic(false);
        Stream.of(server.getConnectors()).map(ServerConnector.class::cast).forEach(this::customize);
        if (server.getBean(NetworkConnectionLimit.class) == null) {
            server.addBean(new NetworkConnectionLimit(
                    CONNECTIONS_BESIDE_STREAMS + settings.live().maxConnections(), server));
        }
    }

    private void customize(ServerConnector connector) {
        connector.setAcceptQueueSize(ACCEPT_QUEUE);
        connector.setAcceptedSendBufferSize(SEND_BUFFER_BYTES);
        connector.addEventListener(beans.getBean(UnfinishedHeads.class));
        for (var factory : connector.getConnectionFactories()) {
            if (factory instanceof HttpConfiguration.ConnectionFactory http) {
                customize(http.getHttpConfiguration());
            }
        }
    }

    private static void customize(HttpConfiguration http) {
        http.setUriCompliance(TEXT_IDS);
        // A form's fields are no route's parameters.
        http.setFormEncodedMethods(Set.of());
        // That cache would take 100 KB of each connection, and would match tokens in any case.
        http.setHeaderCacheSize(0);
        SecureRequestCustomizer tls = http.getCustomizer(SecureRequestCustomizer.class);
        if (tls != null) {
            // Probes and load balancers call an instance by its address, which its certificate does not name.
            tls.setSniHostCheck(false);
        }
    }
}
