package dev.nomadacl.signin;

import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.NomadLogins;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.JsonBody;
import dev.nomadacl.web.Requests;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Gives a pipeline a Nomad token for a JWT. The token is Nomad's own: the console keeps nothing of it. */
@RestController
class LoginApi {
    private static final int LARGEST_BYTES = 64 * 1024;

    record Issued(
            String accessorId,
            String secretId,
            String name,
            String type,
            List<String> policies,
            List<String> roles,
            boolean global,
            @Nullable Instant expiresAt) {
        @Override
        public String toString() {
            return "Token " + accessorId;
        }
    }

    private final NomadLogins nomad;
    private final Logins logins;
    private final Authenticator authenticator;
    private final Inventory inventory;
    private final ApplicationEventPublisher events;

    LoginApi(
            NomadLogins nomad,
            Logins logins,
            Authenticator authenticator,
            Inventory inventory,
            ApplicationEventPublisher events) {
        this.nomad = nomad;
        this.logins = logins;
        this.authenticator = authenticator;
        this.inventory = inventory;
        this.events = events;
    }

    @PostMapping("/api/v1/login")
    Mono<ResponseEntity<Issued>> logIn(ServerWebExchange exchange) {
        return body(exchange)
                .map(json -> json.only("method", "jwt"))
                .flatMap(
                        json -> logIn(required(json, "method"), new Secret(required(json, "jwt")), Origin.of(exchange)))
                .map(caller ->
                        ResponseEntity.ok().cacheControl(CacheControl.noStore()).body(issued(caller)));
    }

    private Mono<Caller> logIn(String method, Secret jwt, Origin origin) {
        String lacking = inventory.cluster().lacks(Feature.JWT);
        if (lacking != null) {
            throw new BadInput("method", lacking);
        }
        Mono<Secret> login = authenticator.unlessLockedOut(origin, nomad.withJwt(method, jwt));
        return authenticator
                .limited(
                        origin,
                        logins.through(AuthMethod.JWT, method, origin, () -> logins.holder(login, method, origin)))
                .doOnNext(caller -> events.publishEvent(new SigninEvent.SignedIn(caller, method)));
    }

    /** Anyone may send this, so it gets less room than other bodies. */
    private static Mono<JsonBody> body(ServerWebExchange exchange) {
        if (Requests.mayExceed(exchange, LARGEST_BYTES)) {
            long length = exchange.getRequest().getHeaders().getContentLength();
            throw new ResponseStatusException(
                    length < 0 ? HttpStatus.LENGTH_REQUIRED : HttpStatus.CONTENT_TOO_LARGE,
                    "A login needs a Content-Length, of 64 KB at most.");
        }
        return JsonBody.of(exchange);
    }

    private static String required(JsonBody json, String field) {
        String value = json.text(field).strip();
        if (value.isEmpty()) {
            throw new BadInput(field, "Give method, the name of a JWT auth method, and jwt.");
        }
        return value;
    }

    private Issued issued(Caller caller) {
        Token token = caller.token();
        return new Issued(
                token.id(),
                caller.secret().reveal(),
                token.name(),
                token.type(),
                token.policies(),
                inventory.roleNames(token.roleIds()),
                token.global(),
                token.expiresAt());
    }
}
