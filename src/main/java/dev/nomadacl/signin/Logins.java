package dev.nomadacl.signin;

import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.LoginTrouble;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadSettings;
import dev.nomadacl.nomad.Secret;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponseException;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;

/** What OIDC and JWT logins share: the new token's holder, and how a failure is told and recorded. */
@Component
final class Logins {
    /** Logins get one in so many of the connections to Nomad: 8 of the usual 48. */
    private static final int SHARE = 6;

    private final LoginQueue queue;
    private final Authenticator authenticator;
    private final Inventory inventory;
    private final InventorySync sync;
    private final ApplicationEventPublisher events;

    Logins(
            NomadSettings settings,
            Authenticator authenticator,
            Inventory inventory,
            InventorySync sync,
            ApplicationEventPublisher events) {
        this.queue = new LoginQueue(Math.max(1, settings.maxConnections() / SHARE), settings.timeout());
        this.authenticator = authenticator;
        this.inventory = inventory;
        this.sync = sync;
        this.events = events;
    }

    /** The default one first. From the inventory, so that the sign-in page costs Nomad nothing. */
    List<String> methods(String type) {
        return inventory
                .authMethods()
                .filter(method -> method.type().equals(type))
                .map(AuthMethod::name)
                .toList();
    }

    /** Nomad repeats a name that it does not know, so only one of a method of this type is sent to it. */
    <T> Mono<T> through(String type, String method, Origin origin, Supplier<Mono<T>> login) {
        return Mono.defer(() -> inventory.get(Kind.AUTH_METHOD, method) instanceof AuthMethod known
                        && known.type().equals(type)
                ? login.get()
                : Mono.error(failed(method, origin, HttpStatus.UNAUTHORIZED, LoginTrouble.NO_METHOD.sentence())));
    }

    /** For each call that makes Nomad ask a provider. */
    <T> Mono<T> inTurn(Mono<T> call, String method, Origin origin) {
        return queue.inTurn(call, () -> tooMany(method, origin, "Too many logins are waiting for Nomad."));
    }

    /** Waits for the inventory to show the token, so that the log keeps its accessor and its page is there. */
    Mono<Caller> holder(Mono<Secret> login, String method, Origin origin) {
        return inTurn(login, method, origin)
                .flatMap(secret -> authenticator.holderOfNew(secret, origin))
                .onErrorMap(NomadException.class, failure -> refused(method, origin, failure, ""))
                .switchIfEmpty(Mono.error(() -> failed(
                        method,
                        origin,
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "Nomad made a token, but it has not reached this region. Try again.")))
                .delayUntil(caller -> sync.catchUp(Kind.TOKEN).onErrorComplete(NomadException.class));
    }

    /** @param redirectUri named to the user if it is what Nomad objects to */
    ResponseStatusException refused(String method, Origin origin, NomadException failure, String redirectUri) {
        LoginTrouble trouble = LoginTrouble.of(failure);
        HttpStatus status = switch (trouble) {
            case OUTAGE, TOO_MANY -> HttpStatus.SERVICE_UNAVAILABLE;
            case NO_PROVIDER, PROVIDER_CERTIFICATE, OTHER -> HttpStatus.BAD_GATEWAY;
            default -> HttpStatus.UNAUTHORIZED;
        };
        ResponseStatusException refusal = failed(method, origin, status, trouble.sentence());
        if (trouble == LoginTrouble.REDIRECT_URI && !redirectUri.isEmpty()) {
            refusal.setDetail(trouble.sentence() + " Add " + redirectUri + " to the AllowedRedirectURIs of " + method
                    + ", and to the client at the provider.");
        }
        return refusal;
    }

    ResponseStatusException failed(String method, Origin origin, HttpStatus status, String why) {
        recordFailure(method, origin, why);
        return new ResponseStatusException(status, why);
    }

    ErrorResponseException tooMany(String method, Origin origin, String why) {
        recordFailure(method, origin, why);
        return Attempts.refusal(why);
    }

    /** A method's name is recorded only if it is one, since anything may have been sent in its place. */
    private void recordFailure(String method, Origin origin, String why) {
        String through = inventory.get(Kind.AUTH_METHOD, method) == null ? "" : "Through " + method + ": ";
        events.publishEvent(new SigninEvent.Failed(origin, through + why));
    }
}
