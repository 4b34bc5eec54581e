package dev.nomadacl.nomad;

import dev.nomadacl.text.Json;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * Reads, made with the console's own token unless a method takes another. They go to the authoritative region, unless
 * they are asked for {@link #in} another.
 */
public final class NomadReads {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(45);
    private static final int LIST_TIMEOUTS = 6;
    private static final int PARALLEL_READS = 4;

    private final NomadHttp http;
    private final @Nullable String otherRegion;

    public NomadReads(NomadHttp http) {
        this(http, null);
    }

    private NomadReads(NomadHttp http, @Nullable String otherRegion) {
        this.http = http;
        this.otherRegion = otherRegion;
    }

    /** Reads of what that region has the originals of: its local tokens, and in the authoritative one all the rest. */
    public NomadReads in(@Nullable String region) {
        return new NomadReads(http, region);
    }

    public Mono<Cluster> cluster() {
        NomadSettings settings = http.settings();
        return Mono.zip(
                        http.json(Call.get("/v1/agent/self", console())),
                        http.json(Call.get("/v1/agent/members", console())))
                .map(both ->
                        Decode.cluster(both.getT1(), both.getT2(), settings.region(), settings.authoritativeRegion()))
                .map(cluster -> cluster.with(http.learn(cluster)));
    }

    /** Every token that passes the test, from one unpaged list: paging repeats pages before 1.10.2. */
    public Mono<Listing<Token>> tokens(Predicate<Token> wanted) {
        return list(
                Kind.TOKEN,
                stubs -> stubs.map(stub -> Decode.token(stub, region())).filter(wanted));
    }

    /** Every object of a kind, in full. Those that the caller already has, unchanged, are not read again. */
    public Mono<Listing<AclObject>> objects(Kind kind, Function<String, @Nullable AclObject> known) {
        return this.<AclObject>list(kind, stubs -> stubs.map(stub -> Decode.object(kind, stub, region())))
                .flatMap(listed -> kind == Kind.TOKEN || kind == Kind.ROLE
                        ? Mono.just(listed)
                        : Flux.fromIterable(listed.items())
                                .flatMap(stub -> complete(stub, known.apply(stub.id())), PARALLEL_READS)
                                .collectList()
                                .map(full -> new Listing<>(full, listed.index(), listed.clockSkew())));
    }

    /** Empty if there is no such object. */
    public Mono<AclObject> object(Kind kind, String id) {
        return orEmpty(http.json(get(kind.itemPath, console()).of(id)))
                .map(json -> Decode.object(kind, json, region()));
    }

    /** Empty if there is no such token. */
    public Mono<IssuedToken> token(String accessor, Secret as) {
        return orEmpty(http.sendInBulk(
                get(Kind.TOKEN.itemPath, as).of(accessor), reply -> Decode.issuedToken(reply.json(), region())));
    }

    /** The index of the last change to any object of the kind. For tokens it costs one row, however many there are. */
    public Mono<Long> index(Kind kind) {
        return http.index(get(kind.listPath + "?per_page=1", console()));
    }

    /**
     * Changes as they happen, after a replay of some recent ones. The first list is empty and shows that the stream is
     * up: 1.11 answers 200 and stays silent when it refuses. It never completes, and only fails.
     */
    public Flux<List<AclEvent>> events() {
        String topics = (holdsCopies() ? Stream.of(Kind.TOKEN) : Arrays.stream(Kind.values()))
                .map(kind -> "topic=" + kind.topic)
                .collect(Collectors.joining("&"));
        return http.stream(get("/v1/event/stream?" + topics, console()), LONGEST_SILENCE, line -> {
            if (!line.isEmpty() && !line.startsWith("{")) {
                throw NomadException.streamEnded(line);
            }
            return Decode.events(Json.MAPPER.readTree(line), region(), holdsCopies());
        });
    }

    private Call get(String uri, Secret as) {
        return Call.get(uri, as).in(region());
    }

    private String region() {
        return http.regions().keeperOf(otherRegion);
    }

    private boolean holdsCopies() {
        return !region().equals(http.regions().authoritative());
    }

    private Secret console() {
        return http.settings().token();
    }

    private Mono<AclObject> complete(AclObject stub, @Nullable AclObject known) {
        return known != null && known.modifyIndex() == stub.modifyIndex()
                ? Mono.just(known)
                : object(stub.kind(), stub.id());
    }

    private static <T> Mono<T> orEmpty(Mono<T> read) {
        return read.onErrorResume(NomadException.because(NomadException.Cause.MISSING), missing -> Mono.empty());
    }

    private <T> Mono<Listing<T>> list(Kind kind, Function<Flux<JsonNode>, Flux<T>> decode) {
        return http.list(
                get(kind.listPath, console()),
                http.settings().timeout().multipliedBy(LIST_TIMEOUTS),
                stubs -> decode.apply(
                        stubs.filter(stub -> stub.isObject() && !(holdsCopies() && Decode.isGlobal(stub)))));
    }
}
