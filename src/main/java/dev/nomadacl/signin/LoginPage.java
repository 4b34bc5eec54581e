package dev.nomadacl.signin;

import static java.util.Objects.requireNonNullElse;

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

    private final Authenticator authenticator;
    private final Callers callers;
    private final ApplicationEventPublisher events;

    LoginPage(Authenticator authenticator, Callers callers, ApplicationEventPublisher events) {
        this.authenticator = authenticator;
        this.callers = callers;
        this.events = events;
    }

    @GetMapping("/login")
    Rendering show(@RequestParam(defaultValue = "") String next) {
        return Rendering.view("login").modelAttribute("next", local(next)).build();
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
                .flatMap(caller -> SessionSecrets.open(exchange, caller.secret())
                        .doOnSuccess(opened -> events.publishEvent(new SigninEvent.SignedIn(caller)))
                        .thenReturn(seeOther(Requests.url(exchange, next))))
                .onErrorResume(ErrorResponseException.class, refusal -> Mono.just(again(next, refusal)));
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

    /** Not a redirect view, which would read braces in the URL as variables. */
    private static Rendering seeOther(String url) {
        return Rendering.view("login :: moved")
                .status(HttpStatus.SEE_OTHER)
                .header(HttpHeaders.LOCATION, url)
                .build();
    }

    private static Rendering again(String next, ErrorResponseException refusal) {
        return Rendering.view("login")
                .status(refusal.getStatusCode())
                .headers(refusal.getHeaders())
                .modelAttribute("next", next)
                .modelAttribute("error", requireNonNullElse(refusal.getBody().getDetail(), ""))
                .build();
    }

    private static String local(String next) {
        return LOCAL_PATH.matcher(next).matches() ? next : "/";
    }
}
