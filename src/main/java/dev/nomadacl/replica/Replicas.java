package dev.nomadacl.replica;

import java.util.function.Consumer;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** This console's place among those that share its database. As written here, it has the database to itself. */
public interface Replicas {

    /** Completes when this console may load its state and start to work. */
    default Mono<Void> awaitTurn(Consumer<String> say) {
        return Mono.empty();
    }

    /** Its state is loaded, so others may relay to it. */
    default void serving() {}

    /** It has finished its calls to Nomad. */
    default void drained() {}

    /** Completes when, as a standby, it can first serve requests through the active replica. */
    default Mono<Void> relaying() {
        return Mono.never();
    }

    /** Gives the reason if it loses its turn. It has to be closed then, and all that it has in memory dropped. */
    default Mono<String> deposed() {
        return Mono.never();
    }

    /** Whether another console has the turn. */
    default boolean isStandby() {
        return false;
    }

    /** @param loaded whether it could serve requests itself */
    default boolean isReady(boolean loaded) {
        return loaded;
    }

    /** @param here serves the request in this console */
    default Mono<Void> route(ServerWebExchange exchange, Mono<Void> here) {
        return here;
    }

    static ResponseStatusException cutShort() {
        return new ResponseStatusException(
                HttpStatus.SERVICE_UNAVAILABLE,
                "The active replica was lost during this request. If it was a change, see whether it was made before you try again.");
    }
}
