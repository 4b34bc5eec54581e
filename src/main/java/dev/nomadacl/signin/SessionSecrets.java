package dev.nomadacl.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nomadacl.nomad.Secret;
import dev.nomadacl.text.Ids;
import java.util.HexFormat;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpCookie;
import org.springframework.security.crypto.encrypt.AesGcmBytesEncryptor;
import org.springframework.security.crypto.encrypt.BytesEncryptor;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Keeps a browser's secret in its session, encrypted under a key that only its cookie has. */
final class SessionSecrets {
    private static final String ATTRIBUTE = "secret";
    private static final String KEY_COOKIE = "CONSOLE_KEY";

    private SessionSecrets() {}

    static Mono<Void> open(ServerWebExchange exchange, Secret secret) {
        String key = Ids.key();
        return exchange.getSession().flatMap(session -> {
            session.getAttributes()
                    .put(ATTRIBUTE, cipher(key).encrypt(secret.reveal().getBytes(UTF_8)));
            exchange.getResponse()
                    .addCookie(Cookies.of(exchange, KEY_COOKIE, key).build());
            Idleness.markUsed(session);
            return session.changeSessionId();
        });
    }

    static Mono<Secret> read(ServerWebExchange exchange) {
        HttpCookie key = exchange.getRequest().getCookies().getFirst(KEY_COOKIE);
        if (key == null) {
            return Mono.empty();
        }
        return exchange.getSession()
                .doOnNext(session -> Idleness.check(session, exchange))
                .mapNotNull(session -> decrypt(session.getAttribute(ATTRIBUTE), key.getValue()));
    }

    static Mono<Void> close(ServerWebExchange exchange) {
        return exchange.getSession().flatMap(session -> {
            exchange.getResponse()
                    .addCookie(Cookies.of(exchange, KEY_COOKIE, "").maxAge(0).build());
            return session.invalidate();
        });
    }

    private static @Nullable Secret decrypt(byte @Nullable [] sealed, String key) {
        try {
            return sealed == null ? null : new Secret(new String(cipher(key).decrypt(sealed), UTF_8));
        } catch (IllegalArgumentException | IllegalStateException wrongKey) {
            return null;
        }
    }

    private static BytesEncryptor cipher(String key) {
        return AesGcmBytesEncryptor.withSecretKey(
                        new SecretKeySpec(HexFormat.of().parseHex(key), "AES"))
                .build();
    }
}
