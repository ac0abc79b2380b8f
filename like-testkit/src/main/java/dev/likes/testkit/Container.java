package dev.likes.testkit;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports.Binding;
import com.sun.security.auth.module.UnixSystem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;

/**
 * A program in a container. Each start makes a new one, on the same loopback port and with the same directory as
 * {@code /work}. It runs as the calling user, who can therefore copy and delete what it writes.
 */
final class Container implements Runner {

    static final String WORK = "/work";

    private final Supplier<GenericContainer<?>> recipe;
    private @Nullable GenericContainer<?> container;

    Container(
            String image,
            int innerPort,
            int port,
            Path directory,
            List<String> command,
            Map<String, String> environment) {
        var user = new UnixSystem();
        var binding = new PortBinding(Binding.bindIpAndPort(Ports.HOST, port), ExposedPort.tcp(innerPort));
        this.recipe = () -> {
            GenericContainer<?> next = new GenericContainer<>(image);
            next.withFileSystemBind(directory.toString(), WORK, BindMode.READ_WRITE);
            next.withEnv(environment);
            next.withCommand(command.toArray(String[]::new));
            next.withCreateContainerCmdModifier(
                    create -> requireNonNull(create.withUser(user.getUid() + ":" + user.getGid())
                                    .withExposedPorts(binding.getExposedPort())
                                    .getHostConfig())
                            .withPortBindings(binding));
            return next;
        };
    }

    /** Whether to use containers. {@code LIKES_SERVERS=local} says no without asking Docker. */
    static boolean engineAnswers() {
        return !"local".equals(System.getenv("LIKES_SERVERS"))
                && DockerClientFactory.instance().isDockerAvailable();
    }

    @Override
    public void start() {
        container = recipe.get();
        container.start();
    }

    @Override
    public boolean isAlive() {
        return container != null && container.isRunning();
    }

    @Override
    public void stop() {
        if (isAlive()) {
            resume();
            docker().stopContainerCmd(id()).withTimeout(40).exec();
        }
        kill();
    }

    @Override
    public void kill() {
        if (container != null) {
            container.stop();
            container = null;
        }
    }

    @Override
    public void pause() {
        docker().pauseContainerCmd(id()).exec();
    }

    @Override
    public void resume() {
        if (Boolean.TRUE.equals(
                docker().inspectContainerCmd(id()).exec().getState().getPaused())) {
            docker().unpauseContainerCmd(id()).exec();
        }
    }

    @Override
    public String lastWords() {
        return container == null ? "" : container.getLogs();
    }

    private String id() {
        return requireNonNull(container).getContainerId();
    }

    private static DockerClient docker() {
        return DockerClientFactory.instance().client();
    }
}
