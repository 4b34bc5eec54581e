package dev.nomadacl.replica;

import dev.nomadacl.store.LockHolder;
import dev.nomadacl.text.Ids;
import dev.nomadacl.web.Requests;
import io.netty.channel.ChannelOption;
import java.io.File;
import java.net.URI;
import java.time.Duration;
import java.util.regex.Pattern;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.reactive.function.BodyInserters;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.http.Http11SslContextSpec;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.tcp.SslProvider;

/** Passes a request to the active replica and its reply back, both as they flow. Nothing is sent twice. */
final class Relay implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final int MOST_CONNECTIONS = 1_000;

    /** Those about one connection, and a proxy's, which the standby has already judged by who sent them. */
    private static final Pattern NOT_PASSED_ON = Pattern.compile(
            "(?i)connection|keep-alive|transfer-encoding|te|trailer|upgrade|expect|host|proxy-.*|forwarded|x-forwarded-.*");

    private final ConnectionProvider pool = ConnectionProvider.builder("relay")
            .maxConnections(MOST_CONNECTIONS)
            .maxIdleTime(Duration.ofSeconds(15))
            .build();
    private final WebClient client;

    Relay(ReplicaSettings settings) {
        HttpClient http = HttpClient.create(pool).disableRetry(true).option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int)
                PATIENCE.toMillis());
        this.client = WebClient.builder()
                .clientConnector(new ReactorClientHttpConnector(trusting(http, settings.authority())))
                .build();
    }

    /** Whether the holder itself answers at its address, and is ready. After its death anything may have its port. */
    Mono<Boolean> isServing(LockHolder holder) {
        String challenge = Ids.next();
        return client.get()
                .uri(URI.create(holder.address() + "/actuator/health"))
                .header(Hop.CHALLENGE, challenge)
                .exchangeToMono(reply ->
                        Mono.just(reply.headers().header(Hop.PROOF).contains(Hop.proof(challenge, holder.relayKey()))))
                .timeout(PATIENCE);
    }

    Mono<Void> forward(ServerWebExchange exchange, LockHolder active) {
        ServerHttpRequest request = exchange.getRequest();
        boolean hasBody = Requests.mayExceed(exchange, 0);
        return client.method(request.getMethod())
                .uri(URI.create(active.address() + request.getURI().getRawPath() + Hop.query(request)))
                .headers(headers -> copy(request.getHeaders(), headers))
                .header(Hop.RELAYED, Hop.describe(exchange, active.relayKey()))
                .body(hasBody ? BodyInserters.fromDataBuffers(request.getBody()) : BodyInserters.empty())
                .exchangeToMono(reply -> passBack(reply, exchange.getResponse()));
    }

    private static Mono<Void> passBack(ClientResponse reply, ServerHttpResponse response) {
        response.setStatusCode(reply.statusCode());
        copy(reply.headers().asHttpHeaders(), response.getHeaders());
        return response.writeAndFlushWith(reply.bodyToFlux(DataBuffer.class).map(Mono::just));
    }

    private static void copy(HttpHeaders from, HttpHeaders to) {
        from.forEach((name, values) -> {
            if (!NOT_PASSED_ON.matcher(name).matches()) {
                to.put(name, values);
            }
        });
    }

    private static HttpClient trusting(HttpClient http, String authority) {
        if (authority.isEmpty()) {
            return http;
        }
        try {
            SslProvider.GenericSslContextSpec<?> trust =
                    Http11SslContextSpec.forClient().configure(tls -> tls.trustManager(new File(authority)));
            return http.secure(tls -> tls.sslContext(trust));
        } catch (IllegalArgumentException unreadable) {
            throw new IllegalArgumentException("set CONSOLE_REPLICA_CACERT to a PEM file of certificates.");
        }
    }

    @Override
    public void close() {
        pool.dispose();
    }
}
