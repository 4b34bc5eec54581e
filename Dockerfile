FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY .mvn .mvn
COPY pom.xml ./
COPY scripts scripts
COPY src/main src/main
RUN scripts/build

FROM eclipse-temurin:17-jre-noble
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin console \
    && install -d -o console -g console -m 700 /data
COPY --from=build /build/target/nomad-acl-console.jar /app/nomad-acl-console.jar
ENV CONSOLE_DATA_DIR=/data SERVER_ADDRESS=0.0.0.0 SERVER_PORT=8080
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
# Plain bash, so that the check does not depend on the base image keeping curl or wget. It cannot speak
# TLS, so with HTTPS it only checks that the port is open.
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s CMD ["bash", "-c", \
    "exec 3<>/dev/tcp/127.0.0.1/$SERVER_PORT || exit 1; [ -n \"$CONSOLE_TLS_CERT\" ] && exit 0; printf 'GET /actuator/health/readiness HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && [ \"$status\" = 200 ]"]
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=70", "-jar", "/app/nomad-acl-console.jar"]
