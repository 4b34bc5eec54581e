package dev.nomadacl.nomad;

import dev.nomadacl.text.Uuids;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import reactor.core.publisher.Mono;

/** Finds out whose a secret is. */
public final class NomadIdentity {
    /** Nomad holds a request for five seconds before it says that it has no leader. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(6);

    private final NomadHttp http;

    public NomadIdentity(NomadHttp http) {
        this.http = http;
    }

    /** The token that has this secret, if it is valid now. */
    public Mono<Token> validToken(Secret secret) {
        return validToken(secret, http.regions().usual());
    }

    /** A local token is known to its own region alone. */
    public Mono<Token> validToken(Secret secret, String region) {
        return owner(secret, region).filter(token -> !token.expiredAt(Instant.now()));
    }

    /**
     * The token that has this secret. A 200 proves nothing by itself: from 1.10.1 it comes with a made-up token when
     * ACLs are off, and before that also for a token that has expired.
     */
    private Mono<Token> owner(Secret secret, String region) {
        if (!Uuids.isUuid(secret.reveal())) {
            return Mono.empty();
        }
        Duration timeout = Collections.min(List.of(LONGEST_WAIT, http.settings().timeout()));
        return Retries.lazily(
                        http.send(Call.get("/v1/acl/token/self", secret).in(region), timeout, Reply::json),
                        NomadException.ONCE_IF_DENIED)
                .map(json -> Decode.token(json, region))
                .flatMap(token -> token.id().equals("acls-disabled")
                        ? Mono.<Token>error(NomadException.ofReply(400, "ACL support disabled"))
                        : Mono.just(token))
                .filter(token -> Uuids.isUuid(token.id()))
                .onErrorResume(NomadIdentity::isUnknownSecret, unknown -> Mono.empty());
    }

    /** The existing policies that a client token holds, directly or through its roles. */
    public Mono<Set<String>> policiesOf(Secret secret) {
        return http.json(Call.get(Kind.POLICY.listPath, secret))
                .map(stubs -> stubs.valueStream()
                        .map(stub -> stub.path("Name").asString())
                        .collect(Collectors.toSet()))
                .onErrorResume(NomadIdentity::isUnknownSecret, unknown -> Mono.empty());
    }

    /** The secret behind a one-time token, which is then used up. Empty if it is unknown, used or expired. */
    public Mono<Secret> exchange(Secret oneTime) {
        if (!Uuids.isUuid(oneTime.reveal())) {
            return Mono.empty();
        }
        return http.json(Call.post("/v1/acl/token/onetime/exchange", null, Map.of("OneTimeSecretID", oneTime.reveal())))
                .map(reply -> Decode.issuedToken(
                                reply.path("Token"), http.regions().usual())
                        .secret())
                .onErrorResume(NomadIdentity::isUnknownSecret, unknown -> Mono.empty());
    }

    public Mono<Secret> oneTimeToken(Secret secret) {
        return http.json(Call.post("/v1/acl/token/onetime", secret, Map.of()))
                .map(reply -> new Secret(
                        reply.path("OneTimeToken").path("OneTimeSecretID").asString()));
    }

    private static boolean isUnknownSecret(Throwable error) {
        return error instanceof NomadException failure
                && (failure.why() == NomadException.Cause.DENIED || failure.why() == NomadException.Cause.MISSING);
    }
}
