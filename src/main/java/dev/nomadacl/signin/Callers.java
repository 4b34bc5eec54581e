package dev.nomadacl.signin;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.nomad.Secret;
import dev.nomadacl.web.Requests;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.security.web.server.context.ServerSecurityContextRepository;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Finds the caller of a request: from a header for the API, where a cookie does not count, and else from the session. */
@Component
final class Callers implements ServerSecurityContextRepository {
    private static final String LOOKUP = Callers.class.getName();
    private static final String BEARER = "Bearer ";

    private final Authenticator authenticator;

    Callers(Authenticator authenticator) {
        this.authenticator = authenticator;
    }

    /** Asks Nomad once for a request, however often it is called. */
    Mono<Caller> of(ServerWebExchange exchange) {
        Mono<Caller> lookup = exchange.getAttribute(LOOKUP);
        if (lookup == null) {
            lookup = Mono.defer(() -> Requests.isApi(exchange) ? fromHeader(exchange) : fromSession(exchange))
                    .doOnNext(caller -> exchange.getAttributes().put(Caller.ATTRIBUTE, caller))
                    .cache();
            exchange.getAttributes().put(LOOKUP, lookup);
        }
        return lookup;
    }

    @Override
    public Mono<SecurityContext> load(ServerWebExchange exchange) {
        return of(exchange)
                .map(caller ->
                        new SecurityContextImpl(new PreAuthenticatedAuthenticationToken(caller, null, List.of())));
    }

    @Override
    public Mono<Void> save(ServerWebExchange exchange, @Nullable SecurityContext context) {
        return Mono.empty();
    }

    private Mono<Caller> fromHeader(ServerWebExchange exchange) {
        HttpHeaders headers = exchange.getRequest().getHeaders();
        String sent = requireNonNullElse(headers.getFirst("X-Nomad-Token"), "");
        String authorization = requireNonNullElse(headers.getFirst(HttpHeaders.AUTHORIZATION), "");
        if (sent.isBlank() && StringUtils.startsWithIgnoreCase(authorization, BEARER)) {
            sent = authorization.substring(BEARER.length());
        }
        return sent.isBlank() ? Mono.empty() : authenticator.identify(new Secret(sent.strip()), Origin.of(exchange));
    }

    private Mono<Caller> fromSession(ServerWebExchange exchange) {
        return SessionSecrets.read(exchange)
                .flatMap(secret -> authenticator
                        .identify(secret, Origin.of(exchange))
                        .switchIfEmpty(SessionSecrets.close(exchange).then(Mono.empty())));
    }
}
