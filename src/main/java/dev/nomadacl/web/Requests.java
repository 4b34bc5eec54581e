package dev.nomadacl.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.PropertyResolver;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.util.UriUtils;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.core.publisher.Mono;

/** What kind of request this is, and how to send each kind elsewhere. */
public final class Requests {
    private static final PathPattern API = PathPatternParser.defaultInstance.parse("/api/**");

    private Requests() {}

    /** Whether a page made the request by itself. {@code console.js} marks those. */
    public static boolean isPoll(ServerWebExchange exchange) {
        return exchange.getRequest().getHeaders().containsHeader("X-Poll");
    }

    /** Matched as routes are, so that an escaped letter cannot make an API route count as a page. */
    public static boolean isApi(ServerWebExchange exchange) {
        return API.matches(exchange.getRequest().getPath().pathWithinApplication());
    }

    /** An asset or a health probe, which needs no caller and no inventory. */
    public static boolean isStatic(ServerWebExchange exchange) {
        String path = path(exchange);
        return path.startsWith("/assets/") || path.startsWith("/webjars/") || path.startsWith("/actuator/health");
    }

    /** A part of a page. When htmx restores a page for the Back button it wants a whole one. */
    public static boolean isHtmx(ServerWebExchange exchange) {
        HttpHeaders headers = exchange.getRequest().getHeaders();
        return headers.containsHeader("HX-Request") && !headers.containsHeader("HX-History-Restore-Request");
    }

    /** Whether the body is longer than this, or does not say how long it is. */
    public static boolean mayExceed(ServerWebExchange exchange, long bytes) {
        HttpHeaders headers = exchange.getRequest().getHeaders();
        return headers.getContentLength() > bytes || headers.containsHeader(HttpHeaders.TRANSFER_ENCODING);
    }

    /** The version that a write has to start from, or null if any will do. */
    public static @Nullable String ifMatch(ServerWebExchange exchange) {
        String tag = exchange.getRequest().getHeaders().getFirst(HttpHeaders.IF_MATCH);
        return tag == null || tag.equals("*")
                ? null
                : tag.replaceFirst("^W/", "").replace("\"", "");
    }

    public static boolean servesHttps(PropertyResolver settings) {
        return settings.containsProperty("server.ssl.certificate") || settings.containsProperty("server.ssl.bundle");
    }

    public static String path(ServerWebExchange exchange) {
        return exchange.getRequest().getPath().pathWithinApplication().value();
    }

    public static String address(ServerWebExchange exchange) {
        InetSocketAddress remote = exchange.getRequest().getRemoteAddress();
        if (remote == null) {
            return "unknown";
        }
        return remote.getAddress() == null
                ? remote.getHostString()
                : remote.getAddress().getHostAddress();
    }

    /** Sends the browser to a path of the console. htmx would follow a 303 itself and swap in the whole page. */
    public static Mono<Void> redirect(ServerWebExchange exchange, String path) {
        ServerHttpResponse response = exchange.getResponse();
        if (isHtmx(exchange)) {
            response.getHeaders().set("HX-Redirect", url(exchange, path));
        } else {
            response.setStatusCode(HttpStatus.SEE_OTHER);
            response.getHeaders().set(HttpHeaders.LOCATION, url(exchange, path));
        }
        return response.setComplete();
    }

    /** Has htmx put this in the address bar, in place of the URL that it asked for. */
    public static void showUrl(ServerWebExchange exchange, String path) {
        exchange.getResponse().getHeaders().set("HX-Replace-Url", url(exchange, path));
    }

    public static String url(ServerWebExchange exchange, String path) {
        return exchange.getRequest().getPath().contextPath().value() + path;
    }

    /** A path with parameters, given as names and values in turn. Empty values are left out. */
    public static String link(String path, String... parameters) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (int i = 0; i < parameters.length; i += 2) {
            if (!parameters[i + 1].isEmpty()) {
                query.add(parameters[i] + "=" + UriUtils.encode(parameters[i + 1], UTF_8));
            }
        }
        return path + query;
    }
}
