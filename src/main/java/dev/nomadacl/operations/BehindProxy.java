package dev.nomadacl.operations;

import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.HttpHandlerDecoratorFactory;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.SslInfo;
import org.springframework.stereotype.Component;

/** Restates each request as the browser made it, before anything else sees it: client, scheme, host and sub-path. */
@Component
class BehindProxy implements HttpHandlerDecoratorFactory {
    private static final Pattern HOST = Pattern.compile("([A-Za-z0-9.-]+|\\[[0-9A-Fa-f:.]+])(:[0-9]{1,5})?");

    private final TrustedProxies proxies;
    private final String basePath;

    BehindProxy(@Value("${console.trusted-proxies:}") String proxies, @Value("${console.base-path:}") String basePath) {
        this.proxies = new TrustedProxies(proxies);
        this.basePath = basePath.strip().replaceFirst("^/?", "/").replaceFirst("/$", "");
        if (!this.basePath.matches("(/[\\w~-][\\w.~-]*)*")) {
            throw new IllegalArgumentException("Set CONSOLE_BASE_PATH to a path such as /acl.");
        }
    }

    @Override
    public HttpHandler apply(HttpHandler console) {
        return (request, response) -> console.handle(underBasePath(asForwarded(request)), response);
    }

    private ServerHttpRequest asForwarded(ServerHttpRequest request) {
        InetSocketAddress peer = request.getRemoteAddress();
        if (peer == null || !proxies.has(peer)) {
            return request;
        }
        URI seen = request.getURI();
        String scheme = last(request, "X-Forwarded-Proto")
                .filter(List.of("http", "https")::contains)
                .orElse(seen.getScheme());
        String host = last(request, "X-Forwarded-Host")
                .filter(HOST.asMatchPredicate())
                .orElse(seen.getRawAuthority());
        ServerHttpRequest.Builder forwarded = request.mutate()
                .remoteAddress(proxies.clientBehind(peer, values(request, "X-Forwarded-For")))
                .uri(URI.create(scheme + "://" + host + seen.getRawPath()
                        + (seen.getRawQuery() == null ? "" : "?" + seen.getRawQuery())));
        // Spring Security marks its cookie Secure by this, and not by the scheme.
        return (scheme.equals("https") ? forwarded.sslInfo(SslInfo.from("forwarded")) : forwarded).build();
    }

    /** A path without the prefix is served too, for probes and for proxies that strip it. */
    private ServerHttpRequest underBasePath(ServerHttpRequest request) {
        if (basePath.isEmpty()) {
            return request;
        }
        String path = request.getURI().getRawPath();
        String within = (path + "/").startsWith(basePath + "/") ? path.substring(basePath.length()) : path;
        return request.mutate()
                .path(basePath + (within.startsWith("/") ? within : "/"))
                .contextPath(basePath)
                .build();
    }

    private static Optional<String> last(ServerHttpRequest request, String header) {
        return values(request, header).stream()
                .reduce((earlier, later) -> later)
                .map(value -> value.strip().toLowerCase(Locale.ROOT));
    }

    /** Split at every comma: with quoting honoured, a client's open quote would swallow what the proxy appended. */
    private static List<String> values(ServerHttpRequest request, String header) {
        return request.getHeaders().getOrEmpty(header).stream()
                .flatMap(line -> Arrays.stream(line.split(",", -1)))
                .toList();
    }
}
