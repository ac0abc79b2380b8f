package dev.likes.service.runtime.xxljob;

import static java.util.Objects.requireNonNull;

import com.xxl.job.core.executor.XxlJobExecutor;
import com.xxl.job.core.log.XxlJobFileAppender;
import com.xxl.job.core.thread.ExecutorRegistryThread;
import com.xxl.job.core.thread.JobLogFileCleanThread;
import com.xxl.job.core.thread.TriggerCallbackThread;
import dev.likes.service.runtime.settings.LikeSettings;
import dev.likes.service.runtime.settings.XxlJobSettings;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import org.springframework.util.ReflectionUtils;

/** The xxl-job executor. It listens through {@link JobEndpoint}, as the stock server takes every interface and runs source code. */
@Component
class JobExecutor implements SmartLifecycle {

    /** Stops after the web server, and just before the last flush. */
    private static final int PHASE = 1001;

    private static final int LOG_RETENTION_DAYS = 7;
    private static final int SAFE_TOKEN_LENGTH = 16;
    private static final Logger log = LoggerFactory.getLogger(JobExecutor.class);

    private final XxlJobSettings settings;
    private final String bindAddress;
    private final FlushJob job;
    private final Threads threads = new Threads();
    private @Nullable JobEndpoint endpoint;

    JobExecutor(LikeSettings settings, Environment environment, FlushJob job) {
        this.settings = settings.xxlJob();
        this.bindAddress = this.settings.bindAddress().isEmpty()
                ? environment.getProperty("server.address", "0.0.0.0")
                : this.settings.bindAddress();
        this.job = job;
    }

    @Override
    public void start() {
        var address = new InetSocketAddress(bindAddress, settings.port());
        if (address.isUnresolved()) {
            throw new FailureAnalyzedException(
                    "The host '" + bindAddress + "' is unknown", "Change likes.xxl-job.bind-address");
        }
        String url = settings.advertisedUrl().isEmpty() ? urlOf(address) : settings.advertisedUrl();
        if (settings.accessToken().length() < SAFE_TOKEN_LENGTH) {
            log.warn("likes.xxl-job.access-token is short enough to guess; keep port {} private", settings.port());
        }
        threads.prepareLogs();
        XxlJobExecutor.registryJobHandler(FlushJob.NAME, job);
        endpoint = new JobEndpoint(address, settings.accessToken());
        threads.begin();
        ExecutorRegistryThread.getInstance().start(settings.appName(), url);
        log.info("xxl-job executor '{}' listens on {} and registers as {}", settings.appName(), address, url);
    }

    @Override
    public void stop() {
        ExecutorRegistryThread.getInstance().toStop();
        requireNonNull(endpoint).close();
        endpoint = null;
        threads.destroy();
    }

    @Override
    public boolean isAutoStartup() {
        return settings.enabled();
    }

    @Override
    public boolean isRunning() {
        return endpoint != null;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }

    private static String urlOf(InetSocketAddress address) {
        try {
            InetAddress host =
                    address.getAddress().isAnyLocalAddress() ? InetAddress.getLocalHost() : address.getAddress();
            return new URI("http", null, host.getHostAddress(), address.getPort(), "/", null, null).toString();
        } catch (UnknownHostException | URISyntaxException e) {
            throw new FailureAnalyzedException("This host's address is unknown", "Set likes.xxl-job.advertised-url", e);
        }
    }

    /** What the stock {@code start()} does, without its server. */
    private final class Threads extends XxlJobExecutor {

        void prepareLogs() {
            try {
                String logPath = settings.logPath().isEmpty()
                        ? Path.of(System.getProperty("java.io.tmpdir"), "like-service-jobs-" + settings.port())
                                .toString()
                        : settings.logPath();
                XxlJobFileAppender.initLogPath(logPath);
            } catch (IOException e) {
                throw new FailureAnalyzedException(
                        "Job logs cannot be written (" + e + ")", "Change likes.xxl-job.log-path", e);
            }
        }

        void begin() {
            // The list of admins is private and static, and has no other way in.
            Method connect = requireNonNull(ReflectionUtils.findMethod(
                    XxlJobExecutor.class, "initAdminBizList", String.class, String.class, int.class));
            ReflectionUtils.makeAccessible(connect);
            ReflectionUtils.invokeMethod(
                    connect, this, String.join(",", settings.adminAddresses()), settings.accessToken(), 3);
            JobLogFileCleanThread.getInstance().start(LOG_RETENTION_DAYS);
            TriggerCallbackThread.getInstance().start();
        }
    }
}
