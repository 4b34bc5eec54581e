package dev.nomadacl.signin;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadIdentity;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.text.Hashes;
import java.time.Duration;
import java.time.Instant;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponseException;
import reactor.core.publisher.Mono;

/** Asks Nomad, for every request, whose a secret is and whether it is still valid. */
@Component
final class Authenticator {
    private static final Duration OUTAGE_GRACE = Duration.ofMinutes(10);

    private record Confirmation(Token token, Level level, Instant at) {}

    private final NomadIdentity nomad;
    private final Inventory inventory;
    private final ApplicationEventPublisher events;
    private final Attempts failures = new Attempts();
    private final Attempts signIns = new Attempts();
    private final Cache<String, Confirmation> confirmed =
            Caffeine.newBuilder().maximumSize(20_000).build();

    Authenticator(NomadIdentity nomad, Inventory inventory, ApplicationEventPublisher events) {
        this.nomad = nomad;
        this.inventory = inventory;
        this.events = events;
    }

    /** Empty if the secret is not that of a valid token. */
    Mono<Caller> identify(Secret secret, Origin origin) {
        return limited(secret, origin, ask(secret, origin));
    }

    /** As {@link #identify}, but what was typed may also be a one-time token. */
    Mono<Caller> signIn(Secret typed, boolean knownOneTime, Origin origin) {
        Mono<Caller> asOneTime = nomad.exchange(typed).flatMap(secret -> ask(secret, origin));
        return limited(
                        typed,
                        origin,
                        knownOneTime ? asOneTime : ask(typed, origin).switchIfEmpty(asOneTime))
                .doOnNext(this::countSignIn);
    }

    /** Each sign-in takes a place in the session store, which any valid token could otherwise fill. */
    private void countSignIn(Caller caller) {
        if (!caller.isOperator() && signIns.tooMany(caller.token().id())) {
            throw tooManyAttempts("This token has signed in too often.");
        }
        signIns.add(caller.token().id());
    }

    private Mono<Caller> limited(Secret secret, Origin origin, Mono<Caller> attempt) {
        if (failures.tooMany(origin.address()) && confirmed.getIfPresent(key(secret)) == null) {
            events.publishEvent(new SigninEvent.Failed(origin, "Too many failed attempts"));
            return Mono.error(tooManyAttempts("Too many wrong tokens came from your address."));
        }
        return attempt.switchIfEmpty(Mono.fromRunnable(() -> {
            confirmed.invalidate(key(secret));
            failures.add(origin.address());
            events.publishEvent(new SigninEvent.Failed(origin, "Unknown or expired token"));
        }));
    }

    private Mono<Caller> ask(Secret secret, Origin origin) {
        return nomad.validToken(secret)
                .flatMap(token -> levelOf(token, secret).map(level -> {
                    confirmed.put(key(secret), new Confirmation(token, level, Instant.now()));
                    return new Caller(token, secret, level, origin, true);
                }))
                .onErrorResume(NomadException.class, failure -> fromMemory(secret, origin, failure));
    }

    private Mono<Level> levelOf(Token token, Secret secret) {
        if (token.management()) {
            return Mono.just(Level.OPERATOR);
        }
        return nomad.policiesOf(secret).map(held -> held.contains(Level.AUDITOR_POLICY) ? Level.AUDITOR : Level.HOLDER);
    }

    private Mono<Caller> fromMemory(Secret secret, Origin origin, NomadException failure) {
        Confirmation last = confirmed.getIfPresent(key(secret));
        if (!failure.isOutage() || last == null || last.at().plus(OUTAGE_GRACE).isBefore(Instant.now())) {
            return Mono.error(failure);
        }
        Token seen = inventory.token(last.token().id());
        boolean changed = seen != null && seen.modifyIndex() > last.token().modifyIndex();
        if (changed
                || last.token().expiredAt(Instant.now())
                || inventory.wasRemoved(Kind.TOKEN, last.token().id())) {
            return Mono.error(failure);
        }
        return Mono.just(new Caller(last.token(), secret, last.level(), origin, false));
    }

    private static String key(Secret secret) {
        return Hashes.sha256(secret.reveal());
    }

    private static ErrorResponseException tooManyAttempts(String why) {
        ErrorResponseException refusal = new ErrorResponseException(HttpStatus.TOO_MANY_REQUESTS);
        refusal.setDetail(why + " Try again in a minute.");
        refusal.getHeaders().set(HttpHeaders.RETRY_AFTER, String.valueOf(Attempts.WINDOW.toSeconds()));
        return refusal;
    }
}
