package dev.nomadacl.nomad;

import dev.nomadacl.text.Json;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Reads, made with the console's own token unless a method takes another. */
public final class NomadReads {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(45);
    private static final int LIST_TIMEOUTS = 6;
    private static final int PARALLEL_READS = 4;
    private static final String EVENT_STREAM = Arrays.stream(Kind.values())
            .map(kind -> "topic=" + kind.topic)
            .collect(Collectors.joining("&", "/v1/event/stream?", ""));

    private final NomadHttp http;

    public NomadReads(NomadHttp http) {
        this.http = http;
    }

    public Mono<Cluster> cluster() {
        return Mono.zip(
                        http.json(Call.get("/v1/agent/self", console())),
                        http.json(Call.get("/v1/agent/members", console())))
                .map(both -> Decode.cluster(
                        both.getT1(), both.getT2(), http.settings().region()));
    }

    /** Every token that passes the test, from one unpaged list: paging repeats pages before 1.10.2. */
    public Mono<Listing<Token>> tokens(Predicate<Token> wanted) {
        return list(Kind.TOKEN, stubs -> stubs.map(Decode::token).filter(wanted));
    }

    /** Every object of a kind, in full. Those that the caller already has, unchanged, are not read again. */
    public Mono<Listing<AclObject>> objects(Kind kind, Function<String, @Nullable AclObject> known) {
        return this.<AclObject>list(kind, stubs -> stubs.map(stub -> Decode.object(kind, stub)))
                .flatMap(listed -> kind == Kind.TOKEN || kind == Kind.ROLE
                        ? Mono.just(listed)
                        : Flux.fromIterable(listed.items())
                                .flatMap(stub -> complete(stub, known.apply(stub.id())), PARALLEL_READS)
                                .collectList()
                                .map(full -> new Listing<>(full, listed.index(), listed.clockSkew())));
    }

    /** Empty if there is no such object. */
    public Mono<AclObject> object(Kind kind, String id) {
        return read(kind, id, console()).map(json -> Decode.object(kind, json));
    }

    /** Empty if there is no such token. */
    public Mono<IssuedToken> token(String accessor, Secret as) {
        return read(Kind.TOKEN, accessor, as).map(Decode::issuedToken);
    }

    /** The index of the last change to any object of the kind. For tokens it costs one row, however many there are. */
    public Mono<Long> index(Kind kind) {
        return http.index(Call.get(kind.listPath + "?per_page=1", console()));
    }

    /**
     * Changes as they happen, after a replay of some recent ones. The first list is empty and shows that the stream is
     * up: 1.11 answers 200 and stays silent when it refuses. It never completes, and only fails.
     */
    public Flux<List<AclEvent>> events() {
        return http.stream(Call.get(EVENT_STREAM, console()), LONGEST_SILENCE, line -> {
            if (!line.isEmpty() && !line.startsWith("{")) {
                throw NomadException.streamEnded(line);
            }
            return Decode.events(Json.MAPPER.readTree(line));
        });
    }

    private Secret console() {
        return http.settings().token();
    }

    private Mono<AclObject> complete(AclObject stub, @Nullable AclObject known) {
        return known != null && known.modifyIndex() == stub.modifyIndex()
                ? Mono.just(known)
                : object(stub.kind(), stub.id());
    }

    private Mono<JsonNode> read(Kind kind, String id, Secret as) {
        return http.json(Call.get(kind.itemPath, as).of(id))
                .onErrorResume(NomadException.because(NomadException.Cause.MISSING), missing -> Mono.empty());
    }

    private <T> Mono<Listing<T>> list(Kind kind, Function<Flux<JsonNode>, Flux<T>> decode) {
        return http.send(
                Call.get(kind.listPath, console()), http.settings().timeout().multipliedBy(LIST_TIMEOUTS), reply -> {
                    long date = reply.headers().asHttpHeaders().getDate();
                    Duration skew = Duration.ofMillis(date < 0 ? 0 : date - System.currentTimeMillis());
                    return decode.apply(reply.bodyToFlux(JsonNode.class).filter(JsonNode::isObject))
                            .collectList()
                            .map(items -> new Listing<>(items, NomadHttp.indexOf(reply), skew));
                });
    }
}
