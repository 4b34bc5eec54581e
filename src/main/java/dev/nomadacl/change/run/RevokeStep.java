package dev.nomadacl.change.run;

import dev.nomadacl.change.Guards;
import dev.nomadacl.change.Throttle;
import dev.nomadacl.change.ledger.Change;
import dev.nomadacl.change.ledger.Known;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.plan.RevokePlanner;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadWrites;
import dev.nomadacl.nomad.Retries;
import dev.nomadacl.nomad.Token;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Revokes a token, for a revocation or as the second half of a rotation. */
@Component
final class RevokeStep implements Step {
    private static final String ALREADY_GONE = "It was already gone.";
    private static final Retry WHILE_UNCLEAR = Retry.max(3)
            .filter(error -> error instanceof NomadException failure && failure.mayHaveApplied())
            .onRetryExhaustedThrow((spec, last) -> last.failure());

    private final NomadWrites nomad;
    private final Throttle throttle;
    private final Inventory inventory;
    private final Ledger ledger;
    private final Results results;
    private final Guards guards;

    RevokeStep(
            NomadWrites nomad, Throttle throttle, Inventory inventory, Ledger ledger, Results results, Guards guards) {
        this.nomad = nomad;
        this.throttle = throttle;
        this.inventory = inventory;
        this.ledger = ledger;
        this.results = results;
        this.guards = guards;
    }

    @Override
    public Mono<Result> send(Run run, Item item) {
        if (!results.hold(run.batch().id(), item)) {
            return Mono.just(Result.notSent(item));
        }
        String subject = item.task().subject();
        Token token = subject == null ? null : inventory.token(subject);
        if (token == null) {
            return Mono.just(Result.of(item.in(Item.State.SUCCEEDED, ALREADY_GONE)));
        }
        // Checked again here, since whoever resumes a batch may not be who planned it.
        String why = guards.whyNotRevoke(token.id(), run.sender().accessor());
        if (why == null) {
            why = RevokePlanner.whyStillNeeded(item.made() == null ? item.task().keeps() : item.made(), inventory);
        }
        return why == null ? delete(run, item, token) : Mono.just(Result.denied(run.batch(), item, why));
    }

    /** Call when the inventory has caught up. A token that is gone after we may have deleted it counts as our doing. */
    Result settle(Batch batch, Item item) {
        String subject = item.task().subject();
        if (subject != null && inventory.token(subject) != null) {
            return Result.notApplied(batch, item);
        }
        Known known = subject == null ? null : ledger.get(Kind.TOKEN, subject);
        return known == null
                ? Result.of(item.in(Item.State.SUCCEEDED, ALREADY_GONE))
                : revoked(batch, item, known.object());
    }

    /** Deleting twice does no harm, so a call with no clear answer is simply sent again. */
    private Mono<Result> delete(Run run, Item item, Token token) {
        AtomicBoolean doubted = new AtomicBoolean();
        return Step.paced(
                        throttle,
                        run,
                        item,
                        () -> nomad.deleteToken(token, run.sender().secret()))
                .doOnError(NomadException.class, failure -> doubted.compareAndSet(false, failure.mayHaveApplied()))
                .transform(once -> Retries.lazily(once, WHILE_UNCLEAR))
                .map(index -> {
                    inventory.remove(token, index);
                    return revoked(run.batch(), item, token);
                })
                .switchIfEmpty(Mono.fromSupplier(() -> doubted.get() ? null : Result.notSent(item)))
                .onErrorResume(NomadException.class, failure -> {
                    if (failure.why() != NomadException.Cause.MISSING) {
                        return Step.afterFailure(run, item, failure).filter(refused -> !doubted.get());
                    }
                    inventory.remove(token, Long.MAX_VALUE);
                    return Mono.just(
                            doubted.get()
                                    ? revoked(run.batch(), item, token)
                                    : Result.of(item.in(Item.State.SUCCEEDED, ALREADY_GONE)));
                });
    }

    private Result revoked(Batch batch, Item item, AclObject token) {
        Known before = new Known(token, ledger.provenance(token.id()));
        return Result.of(item.in(Item.State.SUCCEEDED, null), new Change(before, null, batch.runBy(), batch.reason()));
    }
}
