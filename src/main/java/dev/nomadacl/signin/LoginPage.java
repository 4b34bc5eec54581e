package dev.nomadacl.signin;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.web.Requests;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.ErrorResponseException;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.reactive.result.view.Rendering;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@Controller
class LoginPage {
    /** A path of this console, and nothing that a browser could read as another host. */
    private static final Pattern LOCAL_PATH = Pattern.compile("/(?![/\\\\])[!-~]*");

    /** Anyone can have it kept while a sign-in is at the provider. */
    private static final int LONGEST_PATH = 4_000;

    /** @param oneTime set by the page when the token came from a sign-in link */
    record Form(
            @Nullable String token,
            @Nullable String oneTime,
            @Nullable String next) {
        @Override
        public String toString() {
            return "Sign-in form";
        }
    }

    record OidcForm(@Nullable String method, @Nullable String next) {}

    private final Authenticator authenticator;
    private final Callers callers;
    private final Logins logins;
    private final OidcFlow oidc;
    private final ApplicationEventPublisher events;

    LoginPage(
            Authenticator authenticator,
            Callers callers,
            Logins logins,
            OidcFlow oidc,
            ApplicationEventPublisher events) {
        this.authenticator = authenticator;
        this.callers = callers;
        this.logins = logins;
        this.oidc = oidc;
        this.events = events;
    }

    @GetMapping("/login")
    Rendering show(@RequestParam(defaultValue = "") String next) {
        return page(local(next)).build();
    }

    @PostMapping("/login")
    Mono<Rendering> signIn(Form form, ServerWebExchange exchange) {
        String next = local(requireNonNullElse(form.next(), ""));
        Secret typed = new Secret(requireNonNullElse(form.token(), "").strip());
        boolean fromLink = "true".equals(form.oneTime());
        String wrong = fromLink
                ? "That sign-in link has been used or has expired. Ask for another, or paste a token."
                : "Nomad does not know that token, or it has expired. Paste the Secret ID, not the Accessor ID.";
        return authenticator
                .signIn(typed, fromLink, Origin.of(exchange))
                .switchIfEmpty(Mono.error(new ResponseStatusException(HttpStatus.UNAUTHORIZED, wrong)))
                .filter(Caller::live)
                .switchIfEmpty(Mono.error(new ResponseStatusException(
                        HttpStatus.SERVICE_UNAVAILABLE, "Nomad cannot be reached, so your token cannot be checked.")))
                .flatMap(caller -> enter(exchange, caller, null, next))
                .onErrorResume(ErrorResponseException.class, refusal -> again(next, refusal));
    }

    /** A page that moves on by itself: the content policy lets a form lead nowhere but to the console, even by a redirect. */
    @PostMapping("/login/oidc")
    Mono<Rendering> leaveForProvider(OidcForm form, ServerWebExchange exchange) {
        String next = local(requireNonNullElse(form.next(), ""));
        return oidc.begin(exchange, requireNonNullElse(form.method(), ""), next)
                .map(provider -> Rendering.view("leaving")
                        .header("Refresh", "0; url=" + provider.reveal())
                        .modelAttribute("provider", provider.reveal())
                        .build())
                .onErrorResume(ErrorResponseException.class, refusal -> again(next, refusal));
    }

    @GetMapping(OidcFlow.CALLBACK)
    Mono<Rendering> backFromProvider(ServerWebExchange exchange) {
        return oidc.resume(exchange)
                .flatMap(login -> oidc.complete(exchange, login.request())
                        .flatMap(caller ->
                                enter(exchange, caller, login.request().method(), login.next()))
                        .onErrorResume(ErrorResponseException.class, refusal -> again(login.next(), refusal)))
                .onErrorResume(ErrorResponseException.class, refusal -> again("/", refusal));
    }

    @PostMapping("/logout")
    Mono<Void> signOut(ServerWebExchange exchange) {
        return callers.of(exchange)
                .doOnNext(caller -> events.publishEvent(new SigninEvent.SignedOut(caller)))
                // Signing out has to work while Nomad does not.
                .onErrorResume(ErrorResponseException.class, unconfirmed -> Mono.empty())
                .then(SessionSecrets.close(exchange))
                .then(Mono.defer(() -> Requests.redirect(exchange, "/login")));
    }

    private Mono<Rendering> enter(ServerWebExchange exchange, Caller caller, @Nullable String authMethod, String next) {
        return SessionSecrets.open(exchange, caller.secret())
                .doOnSuccess(opened -> events.publishEvent(new SigninEvent.SignedIn(caller, authMethod)))
                .thenReturn(seeOther(Requests.url(exchange, next)));
    }

    /** Not a redirect view, which would read braces in the URL as variables. */
    private static Rendering seeOther(String url) {
        return Rendering.view("login :: moved")
                .status(HttpStatus.SEE_OTHER)
                .header(HttpHeaders.LOCATION, url)
                .build();
    }

    private Mono<Rendering> again(String next, ErrorResponseException refusal) {
        return Mono.just(page(next)
                .status(refusal.getStatusCode())
                .headers(refusal.getHeaders())
                .modelAttribute("error", requireNonNullElse(refusal.getBody().getDetail(), ""))
                .build());
    }

    private Rendering.Builder<?> page(String next) {
        return Rendering.view("login")
                .modelAttribute("next", next)
                .modelAttribute("methods", logins.methods(AuthMethod.OIDC));
    }

    private static String local(String next) {
        return next.length() <= LONGEST_PATH && LOCAL_PATH.matcher(next).matches() ? next : "/";
    }
}
