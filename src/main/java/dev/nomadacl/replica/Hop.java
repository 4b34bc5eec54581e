package dev.nomadacl.replica;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nomadacl.text.Hashes;
import dev.nomadacl.web.Requests;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.http.server.reactive.SslInfo;
import org.springframework.web.server.ServerWebExchange;

/** What a standby and the active replica say to each other. The key that both sides show is in the database. */
final class Hop {
    /** On a relayed request: the key, then the client's address, URL and sub-path as the standby saw them. */
    static final String RELAYED = "Console-Relayed";

    static final String CHALLENGE = "Console-Challenge";
    static final String PROOF = "Console-Proof";

    private Hop() {}

    static String proof(String challenge, String key) {
        return Hashes.sha256(challenge + " " + key);
    }

    static String describe(ServerWebExchange exchange, String key) {
        String url = exchange.getRequest().getURI().toASCIIString().replaceFirst("\\?.*", "");
        return String.join(" ", key, Requests.address(exchange), url, Requests.url(exchange, "/"));
    }

    /** The request as the standby received it. Without the right key it is left as it is, and refused later. */
    static ServerHttpRequest restore(ServerHttpRequest request, String key) {
        String header = request.getHeaders().getFirst(RELAYED);
        String[] parts = header == null ? new String[0] : header.split(" ", -1);
        if (parts.length != 4 || !MessageDigest.isEqual(parts[0].getBytes(UTF_8), key.getBytes(UTF_8))) {
            return request;
        }
        ServerHttpRequest restored = request.mutate()
                .headers(headers -> headers.remove(RELAYED))
                .remoteAddress(InetSocketAddress.createUnresolved(parts[1], 0))
                .uri(URI.create(parts[2] + query(request)))
                .contextPath(parts[3].replaceFirst("/$", ""))
                .build();
        return new ServerHttpRequestDecorator(restored) {
            /** Spring Security marks its cookie Secure by this, so it has to tell of the browser's hop and not of ours. */
            @Override
            public @Nullable SslInfo getSslInfo() {
                return "https".equals(getURI().getScheme()) ? SslInfo.from("relayed") : null;
            }
        };
    }

    static String query(ServerHttpRequest request) {
        String query = request.getURI().getRawQuery();
        return query == null ? "" : "?" + query;
    }
}
