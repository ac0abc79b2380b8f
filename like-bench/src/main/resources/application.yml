# The baselines' settings. Each pool has a connection for every client.
spring:
  main.banner-mode: off
  mvc:
    formcontent.filter.enabled: false
    publish-request-handled-events: false
  sql.init.mode: always
  datasource.hikari:
    maximum-pool-size: 64
    data-source-properties:
      cachePrepStmts: true
      useServerPrepStmts: true
      useLocalSessionState: true
  data.redis.lettuce.pool:
    max-active: 64
    max-idle: 64
  rabbitmq.cache.channel.size: 64
server.tomcat.max-keep-alive-requests: -1
