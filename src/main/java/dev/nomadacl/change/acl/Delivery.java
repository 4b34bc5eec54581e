package dev.nomadacl.change.acl;

import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.change.Refused;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadReads;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Sends one write, once, and finds out what came of it. */
@Component
final class Delivery {
    private static final Duration LOOK_EVERY = Duration.ofMillis(200);
    private static final int LOOKS = 15;

    private final NomadReads reads;
    private final Inventory inventory;
    private final Intents intents;

    Delivery(NomadReads reads, Inventory inventory, Intents intents) {
        this.reads = reads;
        this.inventory = inventory;
        this.intents = intents;
    }

    /** What Nomad has now. One that should not exist is looked for in the list, since a 404 would be logged as an error. */
    Mono<Optional<AclObject>> read(Intent intent) {
        Kind kind = intent.kind();
        return inventory.get(kind, intent.id()) == null
                ? reads.objects(kind, id -> inventory.get(kind, id))
                        .map(all -> all.items().stream().filter(intent::isAbout).findFirst())
                : reads.object(kind, intent.id()).singleOptional();
    }

    /** Ends once the outcome is stored: with the new state, which is empty after a deletion, or with an error. */
    Mono<Optional<AclObject>> deliver(Intent intent, Proposal proposal, AclCalls.Write write) {
        return write.send()
                .flatMap(replied -> proposal.isIgnoredIn(replied) ? ignored(intent) : confirmed(intent, replied))
                .onErrorResume(
                        NomadException.class,
                        failure -> failure.mayHaveApplied() ? settle(intent, failure) : refused(intent, failure))
                .doOnNext(after -> show(proposal, after))
                .delayUntil(after -> intents.succeeded(intent, proposal.before(), after.orElse(null)));
    }

    /** Nomad skips an update that has the same hash, and the hash of an auth method misses some differences. */
    private <T> Mono<T> ignored(Intent intent) {
        String why = "Nomad saw no difference and stored nothing. Change something else along with it,"
                + " such as the token lifetime.";
        return intents.ended(intent, Outcome.FAILURE, Failure.of(why)).then(Mono.error(Refused.invalid(null, why)));
    }

    /** A reply may lack fields and indexes, so what Nomad then shows is preferred. */
    private Mono<Optional<AclObject>> confirmed(Intent intent, Optional<AclObject> replied) {
        return awaitResult(now -> now.equals(replied) || intent.isMetBy(now), read(intent))
                .onErrorComplete(NomadException.class)
                .defaultIfEmpty(replied);
    }

    /** The write is never sent again. It is looked for, once Nomad can be read, for long enough to see one that lands late. */
    private Mono<Optional<AclObject>> settle(Intent intent, NomadException failure) {
        Mono<Optional<AclObject>> patient = read(intent)
                .retryWhen(Retry.backoff(Long.MAX_VALUE, LOOK_EVERY)
                        .maxBackoff(Duration.ofSeconds(2))
                        .filter(NomadException.class::isInstance));
        return awaitResult(intent::isMetBy, patient)
                .switchIfEmpty(intents.ended(intent, Outcome.UNKNOWN, Failure.of(failure))
                        .then(Mono.error(() -> new ResponseStatusException(
                                HttpStatus.BAD_GATEWAY,
                                "Nomad's reply was unclear (" + failure.nomadMessage()
                                        + "), and it does not show the change."
                                        + " It was not sent again. Preview again to see where things stand."))));
    }

    private static Mono<Optional<AclObject>> awaitResult(
            Predicate<Optional<AclObject>> done, Mono<Optional<AclObject>> read) {
        return read.filter(done).repeatWhenEmpty(misses -> misses.take(LOOKS).delayElements(LOOK_EVERY));
    }

    private <T> Mono<T> refused(Intent intent, NomadException failure) {
        return intents.ended(
                        intent,
                        failure.why() == NomadException.Cause.DENIED ? Outcome.DENIED : Outcome.FAILURE,
                        Failure.of(failure))
                .then(Mono.error(
                        failure.why() == NomadException.Cause.REJECTED
                                ? Refused.invalid(null, "Nomad refused it: " + failure.nomadMessage())
                                : failure));
    }

    private void show(Proposal proposal, Optional<AclObject> after) {
        AclObject old = proposal.subject();
        after.ifPresentOrElse(inventory::put, () -> inventory.remove(old, old.modifyIndex()));
    }
}
