package dev.nomadacl.nomad;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.web.util.UriComponentsBuilder;
import org.springframework.web.util.UriUtils;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Logins through an auth method. They need no token, and each that succeeds gives the secret of a new one. */
public final class NomadLogins {

    /** @param nonce ties the provider's ID token to this request */
    public record OidcRequest(String method, String redirectUri, Secret nonce) {}

    /** Where to send the browser, and the state that it has to come back with. */
    public record Redirection(Secret url, Secret state) {}

    /** @param issuer empty if the provider sent none */
    public record OidcAnswer(Secret state, Secret code, String issuer) {}

    /** The provider chooses this address, and a browser is sent to it. */
    private static final Pattern WEB_ADDRESS = Pattern.compile("https?://[!-~]+");

    private final NomadHttp http;

    public NomadLogins(NomadHttp http) {
        this.http = http;
    }

    public Mono<Redirection> begin(OidcRequest request) {
        return post("/v1/acl/oidc/auth-url", fields(request), NomadLogins::redirection);
    }

    /** Nomad before 1.10 takes any state, so the caller has checked it. */
    public Mono<Secret> complete(OidcRequest request, OidcAnswer answer) {
        Map<String, String> body = new HashMap<>(fields(request));
        body.put("State", answer.state().reveal());
        body.put("Code", answer.code().reveal());
        body.put("Iss", answer.issuer());
        return post("/v1/acl/oidc/complete-auth", body, this::secret);
    }

    public Mono<Secret> withJwt(String method, Secret jwt) {
        return post("/v1/acl/login", Map.of("AuthMethodName", method, "LoginToken", jwt.reveal()), this::secret);
    }

    private <T> Mono<T> post(String uri, Map<String, String> body, Function<JsonNode, T> decode) {
        return http.send(
                Call.post(uri, null, body).rewording(LoginTrouble::phraseIn),
                http.settings().timeout(),
                reply -> decode.apply(reply.json()));
    }

    private Secret secret(JsonNode reply) {
        return Decode.issuedToken(reply, http.regions().usual()).secret();
    }

    private static Map<String, String> fields(OidcRequest request) {
        return Map.of(
                "AuthMethodName", request.method(),
                "RedirectURI", request.redirectUri(),
                "ClientNonce", request.nonce().reveal());
    }

    private static Redirection redirection(JsonNode reply) {
        String url = reply.path("AuthURL").asString("");
        String state = WEB_ADDRESS.matcher(url).matches()
                ? UriComponentsBuilder.fromUriString(url, UriComponentsBuilder.ParserType.WHAT_WG)
                        .build()
                        .getQueryParams()
                        .getFirst("state")
                : null;
        if (state == null) {
            throw NomadException.unreadable();
        }
        return new Redirection(new Secret(url), new Secret(UriUtils.decode(state, UTF_8)));
    }
}
