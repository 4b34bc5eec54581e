package dev.nomadacl.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.replica.Replicas;
import dev.nomadacl.web.Requests;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponseException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Serves the metrics to whoever has their own token. It stands ahead of sign-in and readiness, since both need Nomad and
 * metrics matter most when Nomad is down.
 */
@Component
@ConditionalOnBooleanProperty(MetricsEndpoint.ENABLED)
@Order(Ordered.HIGHEST_PRECEDENCE)
class MetricsEndpoint implements WebFilter {
    static final String ENABLED = "management.prometheus.metrics.export.enabled";

    private static final String PATH = "/actuator/prometheus";
    private static final String TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8";
    private static final int SHORTEST_TOKEN = 16;

    private final byte[] authorization;
    private final PrometheusMeterRegistry registry;
    private final List<Readings> readings;
    private final Replicas replicas;

    MetricsEndpoint(
            @Value("${console.metrics.token:}") String token,
            PrometheusMeterRegistry registry,
            List<Readings> readings,
            Replicas replicas) {
        if (token.strip().length() < SHORTEST_TOKEN) {
            throw new IllegalArgumentException(
                    "Set CONSOLE_METRICS_TOKEN to " + SHORTEST_TOKEN + " or more random characters.");
        }
        this.authorization = ("Bearer " + token.strip()).getBytes(UTF_8);
        this.registry = registry;
        this.readings = readings;
        this.replicas = replicas;
        Gauge.builder("console.replica.standby", () -> replicas.isStandby() ? 1 : 0)
                .description("1 while another replica is the active one")
                .register(registry);
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        if (!Requests.path(exchange).equals(PATH)) {
            return chain.filter(exchange);
        }
        ServerHttpResponse response = exchange.getResponse();
        response.getHeaders().set(HttpHeaders.CONTENT_TYPE, TEXT_FORMAT);
        String sent = requireNonNullElse(exchange.getRequest().getHeaders().getFirst(HttpHeaders.AUTHORIZATION), "");
        if (!MessageDigest.isEqual(sent.getBytes(UTF_8), authorization)) {
            response.setStatusCode(HttpStatus.UNAUTHORIZED);
            response.getHeaders().set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            return write(response, "Send CONSOLE_METRICS_TOKEN as Authorization: Bearer.\n");
        }
        return scrape().flatMap(text -> write(response, text));
    }

    /** A reading that needs a failing database keeps its last value, and must not cost the others. A standby follows no stream and writes nothing, so it takes none. */
    private Mono<String> scrape() {
        return Flux.fromIterable(replicas.isStandby() ? List.<Readings>of() : readings)
                .flatMap(each -> Mono.defer(each::take)
                        .subscribeOn(Schedulers.boundedElastic())
                        .onErrorComplete(ErrorResponseException.class)
                        .take(Duration.ofSeconds(2)))
                .then(Mono.fromCallable(registry::scrape).subscribeOn(Schedulers.boundedElastic()));
    }

    private static Mono<Void> write(ServerHttpResponse response, String text) {
        return response.writeWith(Mono.just(response.bufferFactory().wrap(text.getBytes(UTF_8))));
    }
}
