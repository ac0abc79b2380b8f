server.port: 8081
spring:
  application.name: business-demo
  main.banner-mode: off
  mvc.problemdetails.enabled: true
  datasource.hikari:
    maximum-pool-size: 5
    connection-timeout: 2000
    data-source-properties:
      connectTimeout: 2000
      socketTimeout: 10000
      rewriteBatchedStatements: true
      connectionTimeZone: UTC
      forceConnectionTimeZoneToSession: true
management.endpoint.health.probes.enabled: true
demo.browser-url: ${likes.client.url}
