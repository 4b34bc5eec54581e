package dev.nomadacl.nomad;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.text.Json;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpVersion;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.core.codec.StringDecoder;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.codec.json.JacksonJsonDecoder;
import org.springframework.web.util.UriUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.ContextView;
import reactor.util.retry.Retry;
import tools.jackson.databind.JsonNode;

/** The one place where a call gets its time-out, its typed error and its report. */
public final class NomadHttp implements AutoCloseable {
    private static final int LARGEST_ITEM_BYTES = 32 * 1024 * 1024;

    private static final NettyDataBufferFactory BUFFERS =
            new NettyDataBufferFactory(new UnpooledByteBufAllocator(false));

    /** Only failures that come at once are tried again: after a time-out the caller has waited long enough. */
    private static final Retry READ_RETRY = Retry.backoff(2, Duration.ofMillis(50))
            .filter(error -> error instanceof NomadException failure && failure.cameAtOnce())
            .onRetryExhaustedThrow((spec, last) -> last.failure());

    private final NomadSettings settings;
    private final Consumer<FailedCall> failures;
    private final Connections connections;
    private final JacksonJsonDecoder items = new JacksonJsonDecoder(Json.MAPPER);
    private final StringDecoder lines = StringDecoder.allMimeTypes(List.of("\n"), true);
    private final List<CallListener> listeners = new CopyOnWriteArrayList<>();
    private volatile Regions regions = Regions.UNKNOWN;
    private volatile boolean federated;
    private volatile BooleanSupplier mayWrite = () -> true;

    public NomadHttp(NomadSettings settings, Consumer<FailedCall> failures) {
        this.settings = settings;
        this.failures = failures;
        this.connections = new Connections(settings);
        items.setMaxInMemorySize(LARGEST_ITEM_BYTES);
        lines.setMaxInMemorySize(LARGEST_ITEM_BYTES);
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
    synchronized Regions learn(Cluster told) {
        if (regions.equals(Regions.UNKNOWN)) {
            regions = told.regions();
        }
        federated |= told.federated();
        return regions;
    }

    Mono<JsonNode> json(Call call) {
        return send(call, settings.timeout(), Reply::json);
    }

    /** For a write whose reply has no body: gives the Raft index at which it was applied. */
    Mono<Long> index(Call call) {
        return send(call, settings.timeout(), Reply::index);
    }

    /** Reading the reply is part of the call, so that one which makes no sense counts as "may have been applied". */
    <T> Mono<T> send(Call call, Duration timeout, Function<Reply, T> read) {
        return offTheConnections(guarded(call, exchange(call, timeout, read)));
    }

    /** For the calls that a batch makes by the thousand. What follows runs on the connections' thread, so it is short. */
    <T> Mono<T> sendInBulk(Call call, Function<Reply, T> read) {
        return guarded(call, exchange(call, settings.timeout(), read));
    }

    /** Reads a JSON array an item at a time, so that only what is made of them is ever in memory together. */
    <T> Mono<Listing<T>> list(Call call, Duration timeout, Function<Flux<JsonNode>, Flux<T>> read) {
        return offTheConnections(guarded(call, Mono.defer(() -> {
            AtomicReference<@Nullable Reply> end = new AtomicReference<>();
            return read.apply(items.decode(
                                    pieces(call, timeout, null, end::set),
                                    ResolvableType.forClass(JsonNode.class),
                                    null,
                                    null)
                            .cast(JsonNode.class))
                    .collectList()
                    .map(all -> {
                        Reply reply = requireNonNull(end.get());
                        return new Listing<>(all, reply.index(), reply.clockSkew());
                    });
        })));
    }

    /** A reply that goes on until it fails: its end, or a silence, is a failure too. */
    <T> Flux<T> stream(Call call, Duration longestSilence, Function<String, T> readLine) {
        return Flux.deferContextual(context -> lines.decode(
                        pieces(call, settings.timeout(), longestSilence, end -> {}),
                        ResolvableType.forClass(String.class),
                        null,
                        null)
                .map(readLine)
                .concatWith(Mono.error(() -> NomadException.streamEnded("the event stream ended")))
                .onErrorMap(error -> reported(call, error, context)));
    }

    private <T> Mono<T> exchange(Call call, Duration timeout, Function<Reply, T> read) {
        return connections.send(() -> request(call), timeout, null).map(reply -> read.apply(reply.orRefusalOf(call)));
    }

    private Flux<DataBuffer> pieces(
            Call call, Duration timeout, @Nullable Duration longestSilence, Consumer<Reply> atEnd) {
        return Flux.create(sink -> sink.onDispose(connections
                .send(
                        () -> request(call),
                        timeout,
                        new Exchange.Pieces(bytes -> sink.next(BUFFERS.wrap(bytes)), longestSilence))
                .map(reply -> reply.orRefusalOf(call))
                .subscribe(atEnd, sink::error, sink::complete)));
    }

    private <T> Mono<T> guarded(Call call, Mono<T> attempt) {
        Mono<T> typed = attempt.onErrorResume(
                error -> Mono.deferContextual(context -> Mono.error(reported(call, error, context))));
        Mono<T> once = listeners.isEmpty() ? typed : Mono.defer(() -> timed(call, typed));
        return HttpMethod.GET.equals(call.method())
                ? Retries.lazily(once, READ_RETRY)
                : Mono.defer(() -> mayWrite.getAsBoolean() ? once : Mono.error(NomadException.heldBack()));
    }

    /** What follows may be the rendering of a page, which no other call should wait for. */
    private static <T> Mono<T> offTheConnections(Mono<T> call) {
        return call.publishOn(Schedulers.parallel());
    }

    private FullHttpRequest request(Call call) {
        Object body = call.body();
        FullHttpRequest request = new DefaultFullHttpRequest(
                HttpVersion.HTTP_1_1,
                io.netty.handler.codec.http.HttpMethod.valueOf(call.method().name()),
                uriOf(call),
                body == null ? Unpooled.EMPTY_BUFFER : Unpooled.wrappedBuffer(Json.MAPPER.writeValueAsBytes(body)));
        request.headers()
                .set(HttpHeaderNames.HOST, requireNonNullElse(settings.address().getRawAuthority(), "localhost"))
                .set(HttpHeaderNames.USER_AGENT, "nomad-acl-console");
        Secret as = call.as();
        if (as != null) {
            request.headers().set("X-Nomad-Token", as.reveal());
        }
        String auth = settings.httpAuth();
        if (auth != null) {
            String[] parts = auth.split(":", 2);
            request.headers()
                    .set(
                            HttpHeaders.AUTHORIZATION,
                            "Basic " + HttpHeaders.encodeBasicAuth(parts[0], parts.length == 2 ? parts[1] : "", UTF_8));
        }
        if (body != null) {
            request.headers()
                    .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON)
                    .setInt(HttpHeaderNames.CONTENT_LENGTH, request.content().readableBytes());
        }
        return request;
    }

    private String uriOf(Call call) {
        String uri = (settings.socket() == null ? settings.address().getRawPath() : "")
                + call.uri().replace("{id}", UriUtils.encode(call.id(), UTF_8));
        String region = regionOf(call);
        return region == null
                ? uri
                : uri + (uri.contains("?") ? "&" : "?") + "region=" + UriUtils.encode(region, UTF_8);
    }

    /** In a federation each call names its region, since a load balancer may turn to an agent of another. */
    private @Nullable String regionOf(Call call) {
        String region = call.region().isEmpty() ? regions.usual() : call.region();
        return federated || !region.equals(regions.usual()) ? region : settings.region();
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

    @Override
    public void close() {
        connections.close();
    }
}
