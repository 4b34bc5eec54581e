package dev.nomadacl.signin;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;

/**
 * Lets a few logins at a time through to Nomad, in the order in which they came. Anyone may send one, and each holds a
 * connection for as long as the provider keeps Nomad waiting.
 */
final class LoginQueue {
    static final int MOST_WAITING = 200;

    private final int atOnce;
    private final Duration patience;

    /** The first {@code atOnce} are under way. */
    private final List<Sinks.Empty<Void>> line = new ArrayList<>();

    LoginQueue(int atOnce, Duration patience) {
        this.atOnce = atOnce;
        this.patience = patience;
    }

    /** @param refusal for a login that finds the line full, or whose turn does not come in time */
    <T> Mono<T> inTurn(Mono<T> login, Supplier<RuntimeException> refusal) {
        return Mono.using(
                () -> join(refusal),
                turn -> turn.asMono()
                        .timeout(patience, Mono.error(refusal))
                        // Not on the thread of the login that made room, which holds the lock.
                        .publishOn(Schedulers.parallel())
                        .then(login),
                this::leave);
    }

    private synchronized Sinks.Empty<Void> join(Supplier<RuntimeException> refusal) {
        if (line.size() >= atOnce + MOST_WAITING) {
            throw refusal.get();
        }
        Sinks.Empty<Void> turn = Sinks.empty();
        line.add(turn);
        callNext();
        return turn;
    }

    private synchronized void leave(Sinks.Empty<Void> turn) {
        line.remove(turn);
        callNext();
    }

    /** Calling one that is under way already does nothing. */
    private void callNext() {
        line.stream().limit(atOnce).forEach(Sinks.Empty::tryEmitEmpty);
    }
}
