server.port: 8081
spring:
  application.name: business-demo
  main.banner-mode: off
  # The instances are listed in the settings, so there is no registry to spare.
  cloud.loadbalancer.cache.enabled: false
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
# With an lb:// URL, set this too: a browser needs a real address.
demo.browser-url: ${likes.client.url}
