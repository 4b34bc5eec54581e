package dev.nomadacl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.text.Json;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.OAuth2Config;
import no.nav.security.mock.oauth2.http.NettyWrapper;
import no.nav.security.mock.oauth2.http.OAuth2HttpRequest;
import no.nav.security.mock.oauth2.http.OAuth2HttpResponse;
import no.nav.security.mock.oauth2.http.Route;
import no.nav.security.mock.oauth2.token.OAuth2TokenProvider;
import org.springframework.web.util.UriComponentsBuilder;

/** An OpenID Connect provider on loopback. It is called localhost, so to a browser it is another site than the console. */
public final class Provider implements AutoCloseable {
    private static final String ISSUER = "corp";
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** The server's own loads a font from the internet. */
    private static final String LOGIN_PAGE = "src/test/resources/provider-login.html";

    private final Queue<String> received = new ConcurrentLinkedQueue<>();
    private final MockOAuth2Server server = new MockOAuth2Server(
            new OAuth2Config(true, LOGIN_PAGE, null, false, new OAuth2TokenProvider(), Set.of(), new NettyWrapper()),
            new Listener());

    public Provider() {
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    public String issuer() {
        return "http://localhost:" + server.baseUrl().port() + "/" + ISSUER;
    }

    /** The Config of an OIDC method that maps the claims email and groups. */
    public Map<String, Object> config(String clientSecret, String... redirectUris) {
        return new HashMap<>(Map.of(
                "OIDCDiscoveryURL", issuer(),
                "OIDCClientID", "nomad",
                "OIDCClientSecret", clientSecret,
                "AllowedRedirectURIs", List.of(redirectUris),
                "ClaimMappings", Map.of("email", "email"),
                "ListClaimMappings", Map.of("groups", "groups")));
    }

    public static String claims(String user, String group) {
        return Json.write(Map.of("email", user + "@example.com", "groups", List.of(group)));
    }

    /** Has the console begin a sign-in, and gives the address that it sends the browser to. */
    public static String leave(WebUser browser, String method, String next, String... headers) {
        return browser.post("/login/oidc", "method=" + method + "&next=" + Api.encode(next), headers)
                .expect(200)
                .header("Refresh")
                .replace("0; url=", "");
    }

    /** Logs in at that address, and gives the console's path that the browser is sent back to. */
    public String logIn(String address, String user, String group) {
        String form = "username=" + user + "&claims=" + Api.encode(claims(user, group));
        HttpRequest.Builder post = HttpRequest.newBuilder(URI.create(address))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form));
        return Api.send(HTTP, post).expect(302).header("Location").replaceFirst("^https?://[^/]*", "");
    }

    /** The client's credentials and form, in the request that redeemed the code of this way back. */
    public String redemption(String wayBack) {
        String code = parameter(wayBack, "code");
        return received.stream()
                .filter(request -> request.contains("code=" + code))
                .findFirst()
                .orElseThrow();
    }

    public static String parameter(String url, String name) {
        return UriComponentsBuilder.fromUriString(url).build().getQueryParams().getFirst(name);
    }

    public String jwt(String audience, Map<String, ?> claims) {
        return server.issueToken(ISSUER, "pipeline", audience, claims).serialize();
    }

    @Override
    public void close() {
        server.shutdown();
    }

    /** Sees each request, and leaves it to the server. */
    private final class Listener implements Route {
        @Override
        public boolean match(OAuth2HttpRequest request) {
            String header = requireNonNullElse(request.getHeaders().get("Authorization"), "");
            String basic = header.startsWith("Basic ") ? header.substring("Basic ".length()) : "";
            received.add(new String(Base64.getDecoder().decode(basic), UTF_8) + " " + request.getBody());
            return false;
        }

        @Override
        public OAuth2HttpResponse invoke(OAuth2HttpRequest request) {
            throw new IllegalStateException("It matches no request");
        }
    }
}
