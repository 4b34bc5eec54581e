package dev.nomadacl.replica;

import dev.nomadacl.audit.proof.Checkpoints;
import dev.nomadacl.store.WriterLock;
import dev.nomadacl.text.Ids;
import java.io.IOException;
import java.util.function.Consumer;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** A console on PostgreSQL: a standby until it wins the lock, then active until it stops or loses it. */
final class SharedDatabase implements Replicas, AutoCloseable {
    private final String relayKey = Ids.key();
    private final String signingKey;
    private final WriterLock lock;
    private final Turn turn;
    private final Relay relay;
    private final Standby standby;
    private final Mono<Integer> port;
    private final Mono<String> deposed;
    private volatile boolean hasTurn;
    private volatile boolean serving;

    SharedDatabase(
            WriterLock lock, Turn turn, Relay relay, Mono<Integer> port, Checkpoints checkpoints, String signingKey) {
        this.signingKey = signingKey;
        this.lock = lock;
        this.turn = turn;
        this.relay = relay;
        this.standby = new Standby(lock, relay, checkpoints, signingKey);
        this.port = port;
        // A sink forgets a request that has ended, where the lock's future would keep each one.
        Sinks.One<String> reason = Sinks.one();
        lock.lost().subscribe(reason::tryEmitValue);
        this.deposed = reason.asMono();
    }

    @Override
    public Mono<Void> awaitTurn(Consumer<String> say) {
        Mono<Void> won = port.flatMap(listening -> turn.await(listening, relayKey, signingKey, say));
        return standby.until(won, say).doOnSuccess(done -> hasTurn = true);
    }

    @Override
    public void serving() {
        serving = true;
    }

    /** One that stops while it waits out its predecessor leaves the wait to the next. */
    @Override
    public void drained() {
        if (hasTurn) {
            lock.drained();
        }
    }

    @Override
    public Mono<Void> relaying() {
        return standby.reached();
    }

    @Override
    public Mono<String> deposed() {
        return deposed;
    }

    @Override
    public boolean isStandby() {
        return lock.otherHolder() != null;
    }

    @Override
    public boolean isReady(boolean loaded) {
        return (loaded && lock.isHeld()) || standby.canRelay();
    }

    /** A request is relayed once at most: one that still has the header was meant for another, or is forged. */
    @Override
    public Mono<Void> route(ServerWebExchange exchange, Mono<Void> here) {
        if (exchange.getRequest().getHeaders().containsHeader(Hop.RELAYED)) {
            return Mono.error(new ResponseStatusException(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "This request was relayed to the wrong replica. Try again shortly."));
        }
        if (isStandby()) {
            return standby.forward(exchange);
        }
        return here.timeout(deposed, Mono.error(Replicas::cutShort));
    }

    /** Comes before the filters, since the session's cookie is made for the request as it is at that point. */
    Mono<Void> receive(ServerHttpRequest request, ServerHttpResponse response, HttpHandler next) {
        String challenge = request.getHeaders().getFirst(Hop.CHALLENGE);
        if (challenge == null) {
            return next.handle(Hop.restore(request, relayKey), response);
        }
        if (serving) {
            response.getHeaders().set(Hop.PROOF, Hop.proof(challenge, relayKey));
        }
        response.setStatusCode(HttpStatus.NO_CONTENT);
        return response.setComplete();
    }

    @Override
    public void close() throws IOException {
        relay.close();
        turn.close();
    }
}
