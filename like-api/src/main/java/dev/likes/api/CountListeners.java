package dev.likes.api;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;

/** Finds the {@link OnLikeCounts} methods and runs a {@link CountQueue} for each. Without any, it leaves the broker alone. */
final class CountListeners implements SmartLifecycle {

    private final ApplicationContext context;
    private final Map<String, CountQueue> queues = new HashMap<>();
    private @Nullable CachingConnectionFactory ownConnections;
    private volatile boolean running;

    CountListeners(ApplicationContext context) {
        this.context = context;
    }

    @Override
    public void start() {
        for (String bean : context.getBeanNamesForType(Object.class, false, false)) {
            Class<?> type = context.getType(bean);
            if (type != null && !type.getName().startsWith("org.springframework.")) {
                MethodIntrospector.selectMethods(type, (MethodIntrospector.MetadataLookup<OnLikeCounts>)
                                method -> AnnotatedElementUtils.findMergedAnnotation(method, OnLikeCounts.class))
                        .forEach((method, listener) -> add(context.getBean(bean), method, listener));
            }
        }
        queues.values().forEach(CountQueue::start);
        running = true;
    }

    @Override
    public void stop() {
        queues.values().forEach(CountQueue::close);
        queues.clear();
        if (ownConnections != null) {
            ownConnections.destroy();
            ownConnections = null;
        }
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private void add(Object bean, Method method, OnLikeCounts listener) {
        String type = resolve(listener.value());
        var target = new ListenerMethod(bean, method, type);
        String queue =
                listener.queue().isEmpty() ? applicationName() + ".like-counts." + type : resolve(listener.queue());
        String routingKey = listener.routingKey().isEmpty() ? type + ".times.changed" : resolve(listener.routingKey());
        var settings = Binder.get(context.getEnvironment()).bindOrCreate("likes.listener", ListenerSettings.class);
        var consumer = new CountQueue(
                connections(), new Queues(connections(), queue, routingKey, settings), settings.replayParked(), target);
        if (queues.put(queue, consumer) != null) {
            throw new IllegalStateException(
                    "Two @OnLikeCounts methods would share the queue " + queue + "; give one its own: " + method);
        }
    }

    private String resolve(String text) {
        return context.getEnvironment().resolveRequiredPlaceholders(text);
    }

    private String applicationName() {
        String name = context.getEnvironment().getProperty("spring.application.name");
        if (name == null) {
            throw new IllegalStateException("Set spring.application.name: @OnLikeCounts names its queue after it");
        }
        return name;
    }

    /** The application's own if it has any. On Spring Boot 4 it has none unless it uses the RabbitMQ starter. */
    private ConnectionFactory connections() {
        return context.getBeanProvider(ConnectionFactory.class).getIfAvailable(() -> {
            if (ownConnections == null) {
                ownConnections = Binder.get(context.getEnvironment())
                        .bindOrCreate("spring.rabbitmq", BrokerSettings.class)
                        .connect();
            }
            return ownConnections;
        });
    }
}
