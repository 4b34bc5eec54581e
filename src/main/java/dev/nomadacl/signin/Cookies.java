package dev.nomadacl.signin;

import dev.nomadacl.web.Requests;
import org.springframework.http.ResponseCookie;
import org.springframework.web.server.ServerWebExchange;

/** The console's own cookies. They are Lax, so that they come along on the way back from an identity provider. */
final class Cookies {

    private Cookies() {}

    static ResponseCookie.ResponseCookieBuilder of(ServerWebExchange exchange, String name, String value) {
        return ResponseCookie.from(name, value)
                .path(Requests.url(exchange, "/"))
                .httpOnly(true)
                .sameSite("Lax")
                .secure("https".equals(exchange.getRequest().getURI().getScheme()));
    }
}
