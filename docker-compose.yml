# like-service, business-demo and xxl-job-admin, with their servers. Copy .env.example to .env, fill it in, and run
# `docker compose up --build`. Every port is published on loopback only.
name: likes

x-application: &application
  restart: unless-stopped
  # Leaves time for the last flush.
  stop_grace_period: 60s

x-probe: &probe
  interval: 5s
  timeout: 5s
  retries: 30

services:
  like-service:
    <<: *application
    build: { context: ., dockerfile: deploy/Dockerfile, target: like-service }
    ports: ["127.0.0.1:8080:8080"]
    environment:
      # Each SQL store's service has the name of its kind. With MongoDB, this address is not used.
      SPRING_DATASOURCE_URL: jdbc:${LIKES_STORE:-mysql}://${LIKES_STORE:-mysql}/likes
      SPRING_DATASOURCE_USERNAME: likes
      SPRING_DATASOURCE_PASSWORD: ${MYSQL_PASSWORD:?set it in .env}
      SPRING_MONGODB_URI: mongodb://mongodb/likes?replicaSet=likes
      SPRING_DATA_REDIS_HOST: redis
      SPRING_DATA_REDIS_PASSWORD: ${REDIS_PASSWORD:?set it in .env}
      SPRING_RABBITMQ_HOST: rabbitmq
      SPRING_RABBITMQ_USERNAME: likes
      SPRING_RABBITMQ_PASSWORD: ${RABBITMQ_PASSWORD:?set it in .env}
      LIKES_STORE: ${LIKES_STORE:-mysql}
      LIKES_CACHE_KEYPREFIX: likes-${LIKES_STORE:-mysql}
      LIKES_TYPES_ARTICLE_REACTIONS: heart,clap,idea,laugh
      LIKES_TYPES_ARTICLE_EXCLUSIVE: "false"
      LIKES_TYPES_ARTICLE_RANKINGWINDOWS: 24h,7d
      LIKES_TYPES_COMMENT_REACTIONS: up,down
      LIKES_TYPES_COMMENT_DURABILITY: write-through
      LIKES_TYPES_COMMENT_EVENTS: per-change
      LIKES_AUTH_SERVICETOKENS: ${LIKES_SERVICE_TOKEN:?set it in .env}
      LIKES_AUTH_ADMINTOKEN: ${LIKES_ADMIN_TOKEN:?set it in .env}
      LIKES_AUTH_JWT_SECRET: ${LIKES_JWT_SECRET:?set it in .env}
      LIKES_CORS_ALLOWEDORIGINS: http://127.0.0.1:8081,http://localhost:8081
      LIKES_XXLJOB_ADMINADDRESSES: http://xxl-job-admin:8080/xxl-job-admin
      LIKES_XXLJOB_ACCESSTOKEN: ${XXL_JOB_TOKEN:?set it in .env}
    depends_on:
      mysql: { condition: service_healthy }
      redis: { condition: service_healthy }
      rabbitmq: { condition: service_healthy }
      postgresql: { condition: service_healthy, required: false }
      mongodb: { condition: service_healthy, required: false }
    healthcheck:
      <<: *probe
      test: [CMD, curl, -fsS, "http://127.0.0.1:8080/actuator/health/readiness"]

  business-demo:
    <<: *application
    build: { context: ., dockerfile: deploy/Dockerfile, target: business-demo }
    ports: ["127.0.0.1:8081:8081"]
    environment:
      SPRING_DATASOURCE_URL: jdbc:mysql://mysql/business_demo
      SPRING_DATASOURCE_USERNAME: business_demo
      SPRING_DATASOURCE_PASSWORD: ${MYSQL_PASSWORD:?set it in .env}
      SPRING_RABBITMQ_HOST: rabbitmq
      SPRING_RABBITMQ_USERNAME: likes
      SPRING_RABBITMQ_PASSWORD: ${RABBITMQ_PASSWORD:?set it in .env}
      LIKES_CLIENT_URL: http://like-service:8080
      LIKES_CLIENT_TOKEN: ${LIKES_SERVICE_TOKEN:?set it in .env}
      DEMO_JWTSECRET: ${LIKES_JWT_SECRET:?set it in .env}
      DEMO_BROWSERURL: http://127.0.0.1:8080
    depends_on:
      mysql: { condition: service_healthy }
      rabbitmq: { condition: service_healthy }
    healthcheck:
      <<: *probe
      test: [CMD, curl, -fsS, "http://127.0.0.1:8081/actuator/health/readiness"]

  # http://127.0.0.1:8082/xxl-job-admin, as admin with XXL_JOB_ADMIN_PASSWORD.
  xxl-job-admin:
    <<: *application
    image: xuxueli/xxl-job-admin:3.3.2
    ports: ["127.0.0.1:8082:8080"]
    environment:
      SPRING_DATASOURCE_URL: jdbc:mysql://mysql/xxl_job
      SPRING_DATASOURCE_USERNAME: xxl_job
      SPRING_DATASOURCE_PASSWORD: ${MYSQL_PASSWORD:?set it in .env}
      PARAMS: --xxl.job.accessToken=${XXL_JOB_TOKEN:?set it in .env} --xxl.job.i18n=en
    depends_on:
      mysql: { condition: service_healthy }
    healthcheck:
      <<: *probe
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/8080"]

  mysql:
    build: deploy/mysql
    restart: unless-stopped
    command: [--innodb-buffer-pool-size=1G]
    environment:
      MYSQL_ROOT_PASSWORD: ${MYSQL_ROOT_PASSWORD:?set it in .env}
      APPLICATION_PASSWORD: ${MYSQL_PASSWORD:?set it in .env}
      XXL_JOB_ADMIN_PASSWORD: ${XXL_JOB_ADMIN_PASSWORD:?set it in .env}
    volumes: ["mysql:/var/lib/mysql"]
    healthcheck:
      <<: *probe
      # Over TCP, which opens only after the first start's scripts have run.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]

  redis:
    # .env.example names the long-term version. An older .env stays on 8.8, as Redis cannot read a newer version's files.
    image: redis:${REDIS_VERSION:-8.8}
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]

  rabbitmq:
    image: rabbitmq:4.2
    restart: unless-stopped
    # Its data is kept under the host's name.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: likes
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?set it in .env}
    volumes: ["rabbitmq:/var/lib/rabbitmq"]
    healthcheck:
      <<: *probe
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/5672"]

  # like-service signs in with the same name and password as on MySQL.
  postgresql:
    profiles: [postgresql]
    image: postgres:18
    restart: unless-stopped
    command: [-c, shared_buffers=1GB]
    environment:
      POSTGRES_USER: likes
      POSTGRES_PASSWORD: ${MYSQL_PASSWORD:?set it in .env}
    volumes: ["postgresql:/var/lib/postgresql"]
    healthcheck:
      <<: *probe
      # Over TCP, which opens only after the first start has made the database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=likes, --quiet]

  # It has no password, and publishes no port.
  mongodb:
    profiles: [mongodb]
    image: mongo:8.3
    restart: unless-stopped
    command: [--replSet, likes, --bind_ip_all]
    volumes: ["mongodb:/data/db"]
    healthcheck:
      <<: *probe
      # Transactions need a replica set; the first probe makes this node one.
      test:
        - CMD
        - mongosh
        - --quiet
        - --eval
        - "if (!db.hello().setName) rs.initiate({_id: 'likes', members: [{_id: 0, host: 'mongodb:27017'}]}); quit(db.hello().isWritablePrimary ? 0 : 1)"

volumes:
  mysql:
  redis:
  rabbitmq:
  postgresql:
  mongodb:
