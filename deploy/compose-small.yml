# like-service with Redis and PostgreSQL, and no scheduler or broker: its own timer flushes, and counts can go to a webhook.
# Its syntax has been checked, but no engine has run it. Fill in .env, where MYSQL_PASSWORD is the password of whichever store
# you use, and from the repository's root run:
#   docker compose --env-file .env -f deploy/compose-small.yml up --build
name: likes-small

services:
  like-service:
    build: { context: .., dockerfile: deploy/Dockerfile, target: like-service }
    restart: unless-stopped
    # Leaves time for the last flush.
    stop_grace_period: 60s
    read_only: true
    tmpfs: [/tmp]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      LIKES_STORE: postgresql
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgresql/likes
      SPRING_DATASOURCE_USERNAME: likes
      SPRING_DATASOURCE_PASSWORD: ${MYSQL_PASSWORD:?set it in .env}
      SPRING_DATA_REDIS_HOST: redis
      SPRING_DATA_REDIS_PASSWORD: ${REDIS_PASSWORD:?set it in .env}
      LIKES_RABBITMQ_ENABLED: "false"
      LIKES_TYPES_ARTICLE_ACCESS: public
      LIKES_AUTH_SERVICETOKENS: ${LIKES_SERVICE_TOKEN:?set it in .env}
      LIKES_AUTH_ADMINTOKEN: ${LIKES_ADMIN_TOKEN:?set it in .env}
      LIKES_AUTH_JWT_SECRET: ${LIKES_JWT_SECRET:?set it in .env}
    depends_on:
      postgresql: { condition: service_healthy }
      redis: { condition: service_started }

  redis:
    image: redis:8.2
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    volumes: ["redis:/data"]

  postgresql:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: likes
      POSTGRES_PASSWORD: ${MYSQL_PASSWORD:?set it in .env}
    volumes: ["postgresql:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, which opens only after the first start has made the database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=likes, --quiet]
      interval: 5s
      retries: 30

volumes:
  redis:
  postgresql:
