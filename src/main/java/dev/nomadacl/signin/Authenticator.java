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
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponseException;
import reactor.core.publisher.Mono;

/** Asks Nomad, for every request, whose a secret is and whether it is still valid. */
@Component
final class Authenticator {
    private static final Duration OUTAGE_GRACE = Duration.ofMinutes(10);
    private static final Duration COPY_POLL = Duration.ofMillis(200);
    private static final int COPY_POLLS = 15;

    /** @param listed whether the inventory had the token then: a flood of removals can make it forget that one went */
    private record Confirmation(Token token, Level level, Instant at, boolean listed) {}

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
                .doOnNext(caller -> countSignIn(caller, caller.token().id()));
    }

    /** For a credential that Nomad judges in another way. A 401 counts as a wrong token from this address. */
    <T> Mono<T> limited(Origin origin, Mono<T> attempt) {
        return unlessLockedOut(origin, attempt).doOnError(ErrorResponseException.class, refusal -> {
            if (refusal.getStatusCode().isSameCodeAs(HttpStatus.UNAUTHORIZED)) {
                failures.add(origin.address());
            }
        });
    }

    /** Decides on subscription, so that an attempt which has waited meets the failures of those before it. */
    <T> Mono<T> unlessLockedOut(Origin origin, Mono<T> attempt) {
        return Mono.defer(() -> failures.tooMany(origin.address()) ? lockedOut(origin) : attempt);
    }

    /** The holder of a token that a login has just made. A global one may still be on its way to this region. */
    Mono<Caller> holderOfNew(Secret secret, Origin origin) {
        return ask(secret, origin)
                .repeatWhenEmpty(misses -> misses.take(COPY_POLLS).delayElements(COPY_POLL));
    }

    /** Each sign-in takes a place in the session store, which any valid token could otherwise fill. */
    void countSignIn(Caller caller, String who) {
        if (!caller.isOperator() && signIns.tooMany(who)) {
            events.publishEvent(new SigninEvent.Failed(caller.origin(), "Too many sign-ins"));
            throw Attempts.refusal("You have signed in too often.");
        }
        signIns.add(who);
    }

    private Mono<Caller> limited(Secret secret, Origin origin, Mono<Caller> attempt) {
        if (failures.tooMany(origin.address()) && confirmed.getIfPresent(key(secret)) == null) {
            return lockedOut(origin);
        }
        return attempt.switchIfEmpty(Mono.fromRunnable(() -> {
            confirmed.invalidate(key(secret));
            failures.add(origin.address());
            events.publishEvent(new SigninEvent.Failed(origin, "Unknown or expired token"));
        }));
    }

    private <T> Mono<T> lockedOut(Origin origin) {
        events.publishEvent(new SigninEvent.Failed(origin, "Too many failed attempts"));
        return Mono.error(Attempts.refusal("Too many wrong tokens came from your address."));
    }

    private Mono<Caller> ask(Secret secret, Origin origin) {
        return nomad.validToken(secret)
                .flatMap(token -> levelOf(token, secret).map(level -> {
                    boolean listed = inventory.token(token.id()) != null;
                    confirmed.put(key(secret), new Confirmation(token, level, Instant.now(), listed));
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
        boolean changed =
                seen == null ? last.listed() : seen.modifyIndex() > last.token().modifyIndex();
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
}
