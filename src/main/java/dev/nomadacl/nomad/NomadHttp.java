package dev.nomadacl.nomad;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nomadacl.text.Json;
import io.netty.channel.ChannelOption;
import io.netty.channel.unix.DomainSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.util.UriUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.util.context.ContextView;
import reactor.util.retry.Retry;
import tools.jackson.databind.JsonNode;

/** The one connection pool, and the one place where a call gets its time-out, its typed error and its report. */
public final class NomadHttp implements AutoCloseable {
    private static final int LARGEST_REPLY_BYTES = 32 * 1024 * 1024;

    private final NomadSettings settings;
    private final Consumer<FailedCall> failures;
    private final ConnectionProvider pool;
    private final WebClient client;
    private final List<CallListener> listeners = new CopyOnWriteArrayList<>();
    private volatile Regions regions = Regions.UNKNOWN;
    private volatile BooleanSupplier mayWrite = () -> true;

    public NomadHttp(NomadSettings settings, Consumer<FailedCall> failures) {
        this.settings = settings;
        this.failures = failures;
        // Idle connections count against Nomad's limit for our address, so they are given back soon.
        this.pool = ConnectionProvider.builder("nomad")
                .maxConnections(settings.maxConnections())
                .pendingAcquireMaxCount(-1)
                .maxIdleTime(Duration.ofSeconds(15))
                .evictInBackground(Duration.ofSeconds(5))
                .lifo()
                .build();
        HttpClient http = HttpClient.create(pool)
                .disableRetry(true)
                .followRedirect(false)
                .option(
                        ChannelOption.CONNECT_TIMEOUT_MILLIS,
                        (int) settings.timeout().toMillis() / 3);
        this.client = WebClient.builder()
                .clientConnector(new ReactorClientHttpConnector(connecting(http, settings)))
                .codecs(codecs -> codecs.defaultCodecs().maxInMemorySize(LARGEST_REPLY_BYTES))
                .defaultHeaders(this::addBasicAuth)
                .build();
    }

    private static HttpClient connecting(HttpClient http, NomadSettings settings) {
        String socket = settings.socket();
        if (socket != null) {
            return http.remoteAddress(() -> new DomainSocketAddress(socket));
        }
        return "https".equals(settings.address().getScheme()) ? settings.tls().secure(http) : http;
    }

    public void onCall(CallListener listener) {
        listeners.add(listener);
    }

    /** Anything but a read is held back unless the condition holds just then. */
    public void writeOnlyWhile(BooleanSupplier condition) {
        mayWrite = condition;
    }

    NomadSettings settings() {
        return settings;
    }

    Regions regions() {
        return regions;
    }

    /** The first answer stands, since the indexes of one region mean nothing in another. */
    synchronized Regions learn(Regions told) {
        if (regions.equals(Regions.UNKNOWN)) {
            regions = told;
        }
        return regions;
    }

    Mono<JsonNode> json(Call call) {
        return send(call, settings.timeout(), NomadHttp::body);
    }

    /** For a write whose reply has no body: gives the Raft index at which it was applied. */
    Mono<Long> index(Call call) {
        return send(
                call, settings.timeout(), reply -> reply.releaseBody().then(Mono.fromSupplier(() -> indexOf(reply))));
    }

    <T> Mono<T> send(Call call, Duration timeout, Function<ClientResponse, Mono<T>> read) {
        Mono<T> once = Mono.deferContextual(context -> request(call)
                .exchangeToMono(reply -> reply.statusCode().is2xxSuccessful() ? read.apply(reply) : refusal(reply))
                .timeout(timeout)
                .onErrorMap(error -> reported(call, error, context))
                .transform(sent -> listeners.isEmpty() ? sent : timed(call, sent)));
        return HttpMethod.GET.equals(call.method())
                ? once.retryWhen(readRetry())
                : Mono.defer(() -> mayWrite.getAsBoolean() ? once : Mono.error(NomadException.heldBack()));
    }

    /** A reply that goes on until it fails: its end, or a silence, is a failure too. */
    <T> Flux<T> stream(Call call, Duration longestSilence, Function<String, T> readLine) {
        return Flux.deferContextual(context -> request(call)
                .exchangeToFlux(reply -> reply.statusCode().is2xxSuccessful()
                        ? reply.bodyToFlux(String.class)
                        : NomadHttp.<String>refusal(reply).flux())
                .timeout(Mono.delay(settings.timeout()), line -> Mono.delay(longestSilence))
                .map(readLine)
                .concatWith(Mono.error(() -> NomadException.streamEnded("the event stream ended")))
                .onErrorMap(error -> reported(call, error, context)));
    }

    static Mono<JsonNode> body(ClientResponse reply) {
        return reply.bodyToMono(byte[].class)
                .defaultIfEmpty(new byte[0])
                .map(json -> Json.MAPPER.readValue(json, JsonNode.class));
    }

    /** Nomad always sends it. A gateway's empty 200 must not pass for a deletion, or for a cluster with no tokens. */
    static long indexOf(ClientResponse reply) {
        return reply.headers().header("X-Nomad-Index").stream()
                .mapToLong(Long::parseLong)
                .findFirst()
                .orElseThrow(NomadException::unreadable);
    }

    private WebClient.RequestHeadersSpec<?> request(Call call) {
        WebClient.RequestBodySpec request = client.method(call.method()).uri(uriOf(call));
        Secret as = call.as();
        if (as != null) {
            request.header("X-Nomad-Token", as.reveal());
        }
        Object body = call.body();
        return body == null
                ? request
                : request.contentType(MediaType.APPLICATION_JSON).bodyValue(Json.MAPPER.writeValueAsBytes(body));
    }

    private URI uriOf(Call call) {
        String uri = (settings.socket() == null ? settings.address() : "")
                + call.uri().replace("{id}", UriUtils.encode(call.id(), UTF_8));
        String region =
                call.region().isEmpty() || call.region().equals(regions.usual()) ? settings.region() : call.region();
        return URI.create(
                region == null
                        ? uri
                        : uri + (uri.contains("?") ? "&" : "?") + "region=" + UriUtils.encode(region, UTF_8));
    }

    private void addBasicAuth(HttpHeaders headers) {
        String auth = settings.httpAuth();
        if (auth != null) {
            String[] parts = auth.split(":", 2);
            headers.setBasicAuth(parts[0], parts.length == 2 ? parts[1] : "", UTF_8);
        }
    }

    private <T> Mono<T> timed(Call call, Mono<T> sent) {
        long start = System.nanoTime();
        Consumer<NomadException.@Nullable Cause> ended = failure -> listeners.forEach(
                each -> each.ended(call.method(), call.route(), failure, Duration.ofNanos(System.nanoTime() - start)));
        return sent.doOnSuccess(reply -> ended.accept(null))
                .doOnError(NomadException.class, failure -> ended.accept(failure.why()));
    }

    private NomadException reported(Call call, Throwable error, ContextView context) {
        NomadException failure = NomadException.of(error);
        failures.accept(new FailedCall(call.method(), call.path(), failure, context));
        return failure;
    }

    private static <T> Mono<T> refusal(ClientResponse reply) {
        return reply.bodyToMono(String.class)
                .defaultIfEmpty("")
                .flatMap(Discretion::applyTo)
                .flatMap(body ->
                        Mono.error(NomadException.ofReply(reply.statusCode().value(), body)));
    }

    /** Only failures that come at once are tried again: after a time-out the caller has waited long enough. */
    private static Retry readRetry() {
        return Retry.backoff(2, Duration.ofMillis(50))
                .filter(error -> error instanceof NomadException failure && failure.cameAtOnce())
                .onRetryExhaustedThrow((spec, last) -> last.failure());
    }

    @Override
    public void close() {
        pool.dispose();
    }
}
