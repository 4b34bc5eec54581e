package dev.nomadacl.nomad;

import java.util.concurrent.atomic.AtomicBoolean;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Retrying that costs nothing until something fails. Setting up {@code retryWhen} takes as long as a call to Nomad. */
public final class Retries {
    private Retries() {}

    /** As {@code attempt.retryWhen(retry)}. */
    public static <T> Mono<T> lazily(Mono<T> attempt, Retry retry) {
        return attempt.onErrorResume(first -> {
            AtomicBoolean told = new AtomicBoolean();
            return Mono.defer(() -> told.getAndSet(true) ? attempt : Mono.<T>error(first))
                    .retryWhen(retry);
        });
    }
}
