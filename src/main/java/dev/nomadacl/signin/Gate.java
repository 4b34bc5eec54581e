package dev.nomadacl.signin;

import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.web.Requests;
import java.util.regex.Pattern;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationResult;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponseException;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Lets a request through, or says why not. */
@Component
final class Gate {
    private final Callers callers;
    private final InventorySync sync;
    private final ApplicationEventPublisher events;

    Gate(Callers callers, InventorySync sync, ApplicationEventPublisher events) {
        this.callers = callers;
        this.sync = sync;
        this.events = events;
    }

    Mono<AuthorizationResult> admit(ServerWebExchange exchange) {
        return callers.of(exchange).flatMap(caller -> {
            if (!caller.live() && !Rights.worksWithoutNomad(exchange)) {
                return Mono.error(
                        new ResponseStatusException(
                                HttpStatus.SERVICE_UNAVAILABLE,
                                "Nomad cannot be reached. Until it is back, only the audit log and the last known tokens, policies and roles can be read. A running batch waits, and then goes on."));
            }
            Level needed = Rights.needed(exchange, caller);
            if (caller.level().compareTo(needed) < 0) {
                return refuse(
                        exchange,
                        needed == Level.OPERATOR
                                ? "This needs a management token."
                                : "This needs a management token, or one with the policy " + Level.AUDITOR_POLICY
                                        + ".");
            }
            if (!caller.live() || sync.trouble() != null) {
                exchange.getAttributes().put("staleSince", sync.lastHeard());
            }
            exchange.getAttributes().put("regions", sync.regions());
            exchange.getAttributes().put("staleRegions", sync.staleRegions());
            return Mono.just(new AuthorizationDecision(true));
        });
    }

    <T> Mono<T> refuse(ServerWebExchange exchange, String why) {
        events.publishEvent(new SigninEvent.Refused(
                exchange.getAttribute(Caller.ATTRIBUTE),
                Origin.of(exchange),
                exchange.getRequest().getMethod().name(),
                Requests.path(exchange),
                why));
        return Mono.error(new ResponseStatusException(HttpStatus.FORBIDDEN, why));
    }

    /** A script gets 401, and a browser the sign-in page, which leads back to where it was. */
    Mono<Void> askForToken(ServerWebExchange exchange) {
        if (Requests.isApi(exchange)) {
            ErrorResponseException refusal = new ErrorResponseException(HttpStatus.UNAUTHORIZED);
            refusal.setDetail("Send a valid Nomad token in X-Nomad-Token, or as Authorization: Bearer.");
            refusal.getHeaders().set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            return Mono.error(refusal);
        }
        String next = pageAskedFor(exchange);
        return Requests.redirect(exchange, Requests.link("/login", "next", next.equals("/") ? "" : next));
    }

    private static String pageAskedFor(ServerWebExchange exchange) {
        ServerHttpRequest request = exchange.getRequest();
        String page = request.getHeaders().getFirst("HX-Current-URL");
        if (page == null) {
            page = HttpMethod.GET.equals(request.getMethod()) ? request.getURI().toString() : "";
        }
        return page.replaceFirst("^https?://[^/]*" + Pattern.quote(Requests.url(exchange, "")), "");
    }
}
