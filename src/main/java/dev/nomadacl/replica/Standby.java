package dev.nomadacl.replica;

import dev.nomadacl.audit.proof.Checkpoints;
import dev.nomadacl.store.LockHolder;
import dev.nomadacl.store.WriterLock;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** A console while another has the lock: it keeps track of that one, and relays to it. */
final class Standby {
    private static final Duration LOOK_EVERY = Duration.ofMillis(250);
    private static final Duration COPY_EVERY = Duration.ofSeconds(5);

    private final WriterLock lock;
    private final Relay relay;
    private final Checkpoints checkpoints;
    private final String signingKey;
    private final Sinks.Empty<Void> reached = Sinks.empty();
    private volatile @Nullable LockHolder active;
    private volatile boolean followed;

    Standby(WriterLock lock, Relay relay, Checkpoints checkpoints, String signingKey) {
        this.checkpoints = checkpoints;
        this.signingKey = signingKey;
        this.lock = lock;
        this.relay = relay;
    }

    /** Follows the holder until the turn has come. Fails if the holder has another signing key. */
    Mono<Void> until(Mono<Void> turn, Consumer<String> say) {
        Mono<Void> copy = Mono.defer(() -> followed ? checkpoints.copyNewest() : Mono.empty());
        Mono<Void> copying = Mono.delay(COPY_EVERY).then(copy).repeat().then();
        return Mono.firstWithSignal(turn, news().doOnNext(say).then(), copying).then(copy);
    }

    private Flux<String> news() {
        return Mono.fromSupplier(lock::otherHolder)
                // Someone has just won the lock of a new database, and has yet to say who.
                .filter(holder -> !holder.id().isEmpty())
                .flatMap(this::look)
                .repeatWhen(looks -> looks.delayElements(LOOK_EVERY))
                .distinctUntilChanged();
    }

    /** Completes when requests can first be relayed. */
    Mono<Void> reached() {
        return reached.asMono();
    }

    boolean canRelay() {
        LockHolder known = active;
        return known != null && known.equals(lock.otherHolder());
    }

    /** A request is given up when the lock has moved on, since a frozen replica would never answer it. */
    Mono<Void> forward(ServerWebExchange exchange) {
        LockHolder to = active;
        if (to == null || !canRelay()) {
            return Mono.error(new ResponseStatusException(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "This replica is standing by, and cannot reach the active one. Try again shortly."));
        }
        Flux<Long> replaced = Flux.interval(LOOK_EVERY).filter(tick -> !mayStillAnswer(to));
        return relay.forward(exchange, to).timeout(replaced).onErrorMap(failure -> Replicas.cutShort());
    }

    private boolean mayStillAnswer(LockHolder to) {
        LockHolder holder = lock.otherHolder();
        return holder != null && holder.id().equals(to.id());
    }

    private Mono<String> look(LockHolder holder) {
        if (!holder.signingKey().equals(signingKey)) {
            return Mono.error(new IllegalStateException(
                    "the replica that is running on this database signs the log with another key,"
                            + " so give them all the same one in CONSOLE_AUDIT_KEY_FILE."));
        }
        followed = true;
        if (holder.address().isEmpty()) {
            active = null;
            return Mono.just("Standing by. To serve requests meanwhile, every replica needs CONSOLE_REPLICA_URL");
        }
        String replica = "Standing by for the replica at " + holder.address();
        return relay.isServing(holder)
                .map(serving -> {
                    active = serving ? holder : null;
                    if (serving) {
                        reached.tryEmitEmpty();
                    }
                    return serving ? replica : replica + ", which is not ready";
                })
                .onErrorResume(failure -> {
                    active = null;
                    return Mono.just(replica + ", which cannot be reached ("
                            + NestedExceptionUtils.getMostSpecificCause(failure).getMessage() + ")");
                });
    }
}
