package dev.nomadacl.change.acl;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.change.Permits;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.ledger.Holds;
import dev.nomadacl.change.ledger.Key;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.NomadSettings;
import dev.nomadacl.store.StoreException;
import dev.nomadacl.text.Ids;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** Carries out a {@link Proposal}. Nomad has no check-and-set, so the object is held, read and compared just before it is written. */
@Component
public final class AclWriter implements AutoCloseable {
    private static final Duration TRY_EVERY = Duration.ofMillis(100);
    private static final int TRIES = 50;
    private static final int TIMEOUTS_TO_WAIT = 2;

    private final Permits permits;
    private final Holds holds;
    private final Intents intents;
    private final AclCalls calls;
    private final Delivery delivery;
    private final AuditNotes notes;
    private final Duration longestWait;
    private final Sinks.Empty<Void> closed = Sinks.empty();

    AclWriter(
            Permits permits,
            Holds holds,
            Intents intents,
            AclCalls calls,
            Delivery delivery,
            AuditNotes notes,
            NomadSettings settings) {
        this.permits = permits;
        this.holds = holds;
        this.intents = intents;
        this.calls = calls;
        this.delivery = delivery;
        this.notes = notes;
        this.longestWait = settings.timeout().multipliedBy(TIMEOUTS_TO_WAIT).plus(TRY_EVERY.multipliedBy(TRIES));
    }

    /** Gives the new state, or nothing after a deletion. Once subscribed to, it goes on without the subscriber. */
    public Mono<AclObject> apply(Proposal proposal, Sender sender, String reason) {
        if (proposal.changesNothing()) {
            return Mono.justOrEmpty(proposal.before());
        }
        if (proposal.newSecrets().values().stream().anyMatch(secret -> Proposal.givesAway(reason, secret))) {
            return Mono.error(() -> denied(
                    Intent.of(proposal, sender.by(), ""),
                    Refused.invalid("reason", "The reason holds the new secret, and goes in the audit log.")));
        }
        Intent intent = Intent.of(proposal, sender.by().inOperation(Ids.next()), reason);
        Mono<Optional<AclObject>> work = Mono.defer(() -> whileHolding(intent, proposal, sender))
                .repeatWhenEmpty(misses -> misses.take(TRIES).delayElements(TRY_EVERY))
                .switchIfEmpty(Mono.error(() -> denied(
                        intent,
                        Refused.conflict(
                                "Another change of this " + intent.kind().noun()
                                        + " is still being made or recorded. Nothing was changed: try again."))))
                .or(closed.asMono().then(Mono.error(AclWriter::stillOpen)))
                .contextWrite(intent.by().asContext());
        return permits.check(intent.kind(), intent.event(Outcome.ATTEMPT), reason)
                .then(Mono.fromFuture(work::toFuture, true))
                .timeout(longestWait, Mono.error(AclWriter::stillOpen))
                .flatMap(Mono::justOrEmpty);
    }

    /** Empty if it is too early: the object is held, or an outside change of it has yet to be recorded. */
    private Mono<Optional<AclObject>> whileHolding(Intent intent, Proposal proposal, Sender sender) {
        List<Key> keys = List.of(intent.key());
        if (!holds.take(intent, keys)) {
            return Mono.empty();
        }
        return Mono.using(
                () -> keys,
                held -> delivery.read(intent)
                        .doOnNext(now -> refuseIfOvertaken(intent, proposal, now))
                        .filter(now -> version(now).equals(version(intents.onRecord(intent))))
                        .flatMap(now -> write(intent, proposal, sender)),
                held -> holds.release(intent, held));
    }

    private Mono<Optional<AclObject>> write(Intent intent, Proposal proposal, Sender sender) {
        return calls.prepare(proposal, sender.secret())
                .onErrorMap(Refused.class, refusal -> denied(intent, refusal))
                .flatMap(write -> recordAndSend(intent, proposal, write));
    }

    /** A new role or binding rule has no id to hold yet, so its name is expected. */
    private Mono<Optional<AclObject>> recordAndSend(Intent intent, Proposal proposal, AclCalls.Write write) {
        holds.expect(intent.key());
        return intents.open(intent, proposal)
                .onErrorMap(StoreException.class, failing -> Refused.unrecordable(List.of()))
                .then(Mono.defer(() -> delivery.deliver(intent, proposal, write)))
                .doFinally(signal -> holds.stopExpecting(intent.key()));
    }

    private void refuseIfOvertaken(Intent intent, Proposal proposal, Optional<AclObject> now) {
        if (!version(now).equals(Proposal.versionOf(proposal.before()))) {
            throw denied(intent, proposal.overtaken());
        }
    }

    private Refused denied(Intent intent, Refused refusal) {
        notes.note(intent.event(Outcome.DENIED).failing(refusal.failure()));
        return refusal;
    }

    private static String version(Optional<AclObject> state) {
        return Proposal.versionOf(state.orElse(null));
    }

    private static Refused stillOpen() {
        return Refused.unavailable("It is not known yet whether this change was made. It will not be sent twice,"
                + " and the audit log will have its outcome once Nomad and the database answer.");
    }

    /** What is still open is settled by the next start. */
    @Override
    public void close() {
        closed.tryEmitEmpty();
    }
}
