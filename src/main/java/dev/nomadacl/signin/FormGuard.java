package dev.nomadacl.signin;

import dev.nomadacl.web.Requests;
import org.springframework.core.codec.DecodingException;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** The CSRF check reads a whole form before anyone is identified, so a large one first needs a caller. */
@Component
final class FormGuard {
    private static final long LARGEST_ANONYMOUS_BYTES = 64 * 1024;

    private final Callers callers;
    private final Gate gate;

    FormGuard(Callers callers, Gate gate) {
        this.callers = callers;
        this.gate = gate;
    }

    Mono<Void> admit(ServerWebExchange exchange, WebFilterChain chain) {
        boolean large = Requests.mayExceed(exchange, LARGEST_ANONYMOUS_BYTES);
        return (large ? callers.of(exchange).hasElement() : Mono.just(true))
                .flatMap(admitted -> admitted
                        ? exchange.getFormData()
                                .onErrorMap(
                                        IllegalArgumentException.class,
                                        badEscape -> new DecodingException("Not a form"))
                                .then(Mono.defer(() -> chain.filter(exchange)))
                        : gate.askForToken(exchange));
    }
}
