# Defaults for Spring's own settings. Those under likes.* are in LikeSettings.
spring:
  application.name: like-service
  main.banner-mode: "off"
  mvc:
    # Each route's future has its own deadline.
    async.request-timeout: -1
    formcontent.filter.enabled: false
    publish-request-handled-events: false
    servlet.load-on-startup: 1
  # The console's files and the button's types change with the jar, so browsers ask before they reuse them.
  web.resources.cache.cachecontrol.no-cache: true
  servlet.multipart.enabled: false
  data:
    redis:
      timeout: 2s
      connect-timeout: 2s
  datasource.hikari:
    maximum-pool-size: 20
    minimum-idle: 4
    connection-timeout: 2000
    validation-timeout: 1000
    keepalive-time: 30000
    # The isolation and the timeouts of a connection depend on the database, and are in store/sql/Dialect.
  flyway:
    # Its own history table, and no objection to other tables, so that it can share a database.
    table: like_schema_history
    baseline-on-migrate: true
    baseline-version: 0
  rabbitmq:
    connection-timeout: 2s
    requested-heartbeat: 10s
    channel-rpc-timeout: 10s

server:
  # The service reads X-Forwarded-* itself, and only from likes.trusted-proxies.
  forward-headers-strategy: none
  # 200 long ids as repeated parameters, beside a site's cookies and a JWT.
  max-http-request-header-size: 16KB
  jetty:
    connection-idle-timeout: 60s
    # No request waits on one of these, but for imports and exports.
    threads.max: 32

mybatis-plus:
  global-config.banner: false
  configuration.local-cache-scope: statement

management:
  endpoints.web:
    exposure.include: health
    discovery.enabled: false
  endpoint.health:
    probes.enabled: true
    # An outage of the store or the broker must not take every instance out of service.
    group.readiness.include: readinessState, redis
  health:
    defaults.enabled: false
    redis.enabled: true

springdoc:
  # Relative to /swagger-ui/, so that the page works behind a proxy that strips a prefix.
  swagger-ui:
    config-url: ../v3/api-docs/swagger-config
    url: ../v3/api-docs
  default-produces-media-type: application/json
  override-with-generic-response: false

logging.level:
  # These would log every retry of an outage, which the service reports once itself.
  io.lettuce.core.protocol: error
  org.springframework.amqp.rabbit.connection: "off"
  com.rabbitmq.client: "off"
  com.zaxxer.hikari.pool: error
  org.springframework.transaction.support.TransactionSynchronizationUtils: "off"
  org.mongodb.driver: warn
  org.springdoc: error
  com.github.benmanes.caffeine: error
  org.eclipse.jetty: warn
  # These would repeat the cause of a failed start, or add traces to it.
  org.springframework.boot.web.server.servlet.context: error
  org.springframework.boot.autoconfigure.logging: warn
  
