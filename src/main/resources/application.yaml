console:
  # Names of tokens whose lease something else holds: Vault's secrets engine, and SSO logins.
  managed-names: vault-*,OIDC-*,JWT-*
  # The age at which a token without expiry becomes a finding.
  old-after: 90d

server:
  address: 127.0.0.1
  port: 8080
  compression:
    enabled: true
    mime-types: text/css,text/javascript,application/javascript,image/svg+xml
  netty:
    max-initial-line-length: 16KB
  # Spring Boot would otherwise trust these headers wherever it detects a cloud platform.
  forward-headers-strategy: none
  reactive:
    session:
      timeout: 30m
      cookie:
        name: CONSOLE_SESSION
        http-only: true
        same-site: lax

spring:
  main:
    banner-mode: off
    log-startup-info: false
  netty:
    leak-detection: disabled
  lifecycle:
    timeout-per-shutdown-phase: 25s
  datasource:
    hikari:
      maximum-pool-size: 6
      connection-timeout: 3000
  http:
    codecs:
      max-in-memory-size: 10MB
  webflux:
    static-path-pattern: /assets/**
    multipart:
      # Above what BodyLimit lets in, so that no upload reaches the disk.
      max-in-memory-size: 12MB
      max-parts: 1000
  web:
    resources:
      cache:
        cachecontrol:
          no-cache: true
  thymeleaf:
    enable-spring-el-compiler: true

management:
  endpoint:
    health:
      probes:
        enabled: true
      group:
        readiness:
          include: readinessState,startup

logging:
  level:
    root: warn
    dev.nomadacl.audit.proof: info
    dev.nomadacl.operations: info
    # A failed start is explained in one sentence instead.
    org.springframework.boot.SpringApplication: "off"
    org.springframework.boot.diagnostics: "off"
    org.springframework.boot.web.server.reactive.context: error
    org.flywaydb: error
    # A failed relay to the active replica is answered with its reason.
    reactor.netty.http.client: error
  structured:
    json:
      customizer: dev.nomadacl.operations.MaskedJsonLogs
  pattern:
    # Any UUID that a library quotes could be a secret. So is what a provider's redirect has in its query.
    console: "%d{yyyy-MM-dd'T'HH:mm:ssXXX} %level %logger{0}: %replace(%msg%n%ex){'\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|(?<=[?&]code=|[?&]state=)[^&\\s\"]+', '[masked]'}%nopex"
