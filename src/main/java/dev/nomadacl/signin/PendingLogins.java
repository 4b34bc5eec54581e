package dev.nomadacl.signin;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.nomadacl.nomad.NomadLogins;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.text.Hashes;
import dev.nomadacl.text.Ids;
import java.time.Duration;
import java.util.Optional;
import org.springframework.http.HttpCookie;
import org.springframework.web.server.ServerWebExchange;

/**
 * The sign-ins that are away at a provider. Each is found only by its state together with a cookie of the browser that
 * began it, and only once. They are not in the session, so that nobody fills the session store without signing in.
 */
final class PendingLogins {
    private static final String COOKIE = "CONSOLE_LOGIN";
    private static final Duration LIFETIME = Duration.ofMinutes(10);
    private static final int MOST = 2_000;

    /** @param next the page to go on to */
    record Pending(NomadLogins.OidcRequest request, String next) {}

    private final Cache<String, Pending> pending =
            Caffeine.newBuilder().expireAfterWrite(LIFETIME).maximumSize(MOST).build();

    /** A browser keeps its cookie, so that sign-ins in two tabs both work. */
    void add(ServerWebExchange exchange, Secret state, Pending login) {
        String browser = browser(exchange).orElseGet(Ids::key);
        exchange.getResponse()
                .addCookie(
                        Cookies.of(exchange, COOKIE, browser).maxAge(LIFETIME).build());
        pending.put(key(browser, state), login);
    }

    Optional<Pending> take(ServerWebExchange exchange, Secret state) {
        return browser(exchange).map(browser -> pending.asMap().remove(key(browser, state)));
    }

    private static Optional<String> browser(ServerWebExchange exchange) {
        return Optional.ofNullable(exchange.getRequest().getCookies().getFirst(COOKIE))
                .map(HttpCookie::getValue)
                .filter(value -> value.matches("\\p{XDigit}{64}"));
    }

    private static String key(String browser, Secret state) {
        return Hashes.sha256(browser + state.reveal());
    }
}
