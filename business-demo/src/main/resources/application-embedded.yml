# Without servers: the site's tables are in SQLite, and counts come by a webhook.
spring.flyway.locations: classpath:db/sqlite
spring.datasource.hikari.maximum-pool-size: 1
management.health.rabbit.enabled: false
