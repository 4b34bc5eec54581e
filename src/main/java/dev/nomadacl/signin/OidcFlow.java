package dev.nomadacl.signin;

import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadLogins;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.text.Ids;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.Requests;
import java.net.URI;
import java.util.Set;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Nomad's OIDC login, from the console's side: out to the provider, and back. */
@Component
public final class OidcFlow {
    static final String CALLBACK = "/login/callback";

    /** The codes of OAuth 2.0 and OpenID Connect. Nothing else that a provider sends is repeated. */
    private static final Set<String> PROVIDER_ERRORS = Set.of(
            "access_denied",
            "invalid_request",
            "invalid_scope",
            "unauthorized_client",
            "unsupported_response_type",
            "server_error",
            "temporarily_unavailable",
            "interaction_required",
            "login_required",
            "account_selection_required",
            "consent_required");

    private final NomadLogins nomad;
    private final Logins logins;
    private final Authenticator authenticator;
    private final PendingLogins pending = new PendingLogins();

    /** Nomad has room for 1,000, and keeps each for minutes. */
    private final Attempts unfinished = new Attempts();

    OidcFlow(NomadLogins nomad, Logins logins, Authenticator authenticator) {
        this.nomad = nomad;
        this.logins = logins;
        this.authenticator = authenticator;
    }

    /** As the browser sees it, with what a trusted proxy says of scheme, host and sub-path. */
    public static String redirectUri(ServerWebExchange exchange) {
        URI seen = exchange.getRequest().getURI();
        return seen.getScheme() + "://" + seen.getRawAuthority() + Requests.url(exchange, CALLBACK);
    }

    /** Gives the provider's address to send the browser to. */
    Mono<Secret> begin(ServerWebExchange exchange, String method, String next) {
        Origin origin = Origin.of(exchange);
        return logins.through(AuthMethod.OIDC, method, origin, () -> begin(exchange, origin, method, next));
    }

    private Mono<Secret> begin(ServerWebExchange exchange, Origin origin, String method, String next) {
        if (unfinished.tooMany(origin.address())) {
            return Mono.error(logins.tooMany(method, origin, "Too many unfinished sign-ins came from your address."));
        }
        unfinished.add(origin.address());
        var request = new NomadLogins.OidcRequest(method, redirectUri(exchange), new Secret(Ids.key()));
        return logins.inTurn(nomad.begin(request), method, origin)
                .doOnNext(away -> pending.add(exchange, away.state(), new PendingLogins.Pending(request, next)))
                .map(NomadLogins.Redirection::url)
                .onErrorMap(
                        NomadException.class,
                        failure -> logins.refused(method, origin, failure, request.redirectUri()));
    }

    /** The sign-in that this request comes back from, which is then used up. */
    Mono<PendingLogins.Pending> resume(ServerWebExchange exchange) {
        return Mono.justOrEmpty(
                        pending.take(exchange, new Secret(Form.query(exchange).raw("state"))))
                .switchIfEmpty(Mono.error(() -> logins.failed(
                        "",
                        Origin.of(exchange),
                        HttpStatus.UNAUTHORIZED,
                        "That sign-in was not begun in this browser, has been used or has expired. Begin again.")));
    }

    Mono<Caller> complete(ServerWebExchange exchange, NomadLogins.OidcRequest request) {
        Origin origin = Origin.of(exchange);
        Form reply = Form.query(exchange);
        if (reply.has("error") || reply.raw("code").isEmpty()) {
            String error = PROVIDER_ERRORS.contains(reply.raw("error")) ? " (" + reply.raw("error") + ")" : "";
            return Mono.error(logins.failed(
                    request.method(),
                    origin,
                    HttpStatus.UNAUTHORIZED,
                    "The identity provider did not sign you in" + error + "."));
        }
        var answer = new NomadLogins.OidcAnswer(
                new Secret(reply.raw("state")), new Secret(reply.raw("code")), reply.raw("iss"));
        return logins.holder(nomad.complete(request, answer), request.method(), origin)
                // Each login has a new token, so it is the name that stays the same.
                .doOnNext(caller -> authenticator.countSignIn(
                        caller, origin.address() + " " + caller.token().name()))
                .doOnNext(caller -> unfinished.forgive(origin.address()));
    }
}
