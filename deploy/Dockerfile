# syntax=docker/dockerfile:1
# Both applications, from the repository's root: docker build -f deploy/Dockerfile --target like-service .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -B -ntp -Dmaven.test.skip=true -pl like-service,business-demo -am package

FROM eclipse-temurin:17-jre AS runtime
# For the health checks.
RUN apt-get update && apt-get install -y --no-install-recommends curl && rm -rf /var/lib/apt/lists/*
USER 10001
# Not on the command line, where it would win over the options of whoever runs the image.
ENV JAVA_TOOL_OPTIONS=-Xmx512m
ENTRYPOINT ["java", "-XX:+ExitOnOutOfMemoryError", "-jar", "/app.jar"]

FROM runtime AS business-demo
COPY --from=build /src/business-demo/target/business-demo.jar /app.jar
EXPOSE 8081

FROM runtime AS like-service
COPY --from=build /src/like-service/target/like-service.jar /app.jar
EXPOSE 8080 9999
