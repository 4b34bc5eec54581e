package dev.nomadacl.nomad;

import java.util.function.UnaryOperator;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/** For a call whose refusal may quote a secret: rewords Nomad's text before anything reports it. */
record Discretion(UnaryOperator<String> reword) {

    Context asContext() {
        return Context.of(Discretion.class, this);
    }

    static Mono<String> applyTo(String refusal) {
        return Mono.deferContextual(context -> Mono.just(context.<Discretion>getOrEmpty(Discretion.class)
                .map(discretion -> discretion.reword().apply(refusal))
                .orElse(refusal)));
    }
}
