package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Failure;
import dev.nomadacl.change.Throttle;
import dev.nomadacl.change.ledger.Change;
import dev.nomadacl.change.ledger.Known;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.change.plan.EditPlanner;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.IssuedToken;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadReads;
import dev.nomadacl.nomad.NomadWrites;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Edits a token. Nomad has no check-and-set, so the token is read and compared just before it is written. */
@Component
final class EditStep implements Step {
    private final NomadReads reads;
    private final NomadWrites writes;
    private final Throttle throttle;
    private final Inventory inventory;
    private final Ledger ledger;
    private final Results results;
    private final Recall recall;

    EditStep(
            NomadReads reads,
            NomadWrites writes,
            Throttle throttle,
            Inventory inventory,
            Ledger ledger,
            Results results,
            Recall recall) {
        this.reads = reads;
        this.writes = writes;
        this.throttle = throttle;
        this.inventory = inventory;
        this.ledger = ledger;
        this.results = results;
        this.recall = recall;
    }

    @Override
    public Mono<Result> send(Run run, Item item) {
        if (!results.hold(run.batch().id(), item)) {
            return Mono.just(Result.notSent(item));
        }
        Supplier<Mono<Result>> call = () -> reads.in(item.task().spec().region())
                .token(requireNonNull(item.task().subject()), run.sender().secret())
                .flatMap(current -> edit(run, item, current))
                .switchIfEmpty(
                        Mono.fromSupplier(() -> Result.failed(run.batch(), item, Failure.of("The token is gone."))));
        return Step.paced(throttle, run, item, call)
                .defaultIfEmpty(Result.notSent(item))
                .onErrorResume(NomadException.class, failure -> Step.afterFailure(run, item, failure));
    }

    /** Call when the inventory has caught up. */
    Result settle(Batch batch, Item item) {
        String subject = requireNonNull(item.task().subject());
        Token now = inventory.token(subject);
        Known before = ledger.get(Kind.TOKEN, subject);
        boolean applied = now != null
                && before != null
                && now.modifyIndex() != before.object().modifyIndex()
                && TokenSpec.of(now).equals(item.task().spec());
        return applied
                ? Result.of(
                        item.in(Item.State.SUCCEEDED, null),
                        change(batch, item, requireNonNull(before), requireNonNull(now)))
                : Result.notApplied(batch, item);
    }

    private Mono<Result> edit(Run run, Item item, IssuedToken current) {
        Token token = current.token();
        Known before = new Known(token, ledger.provenance(token.id()));
        TokenSpec wanted = item.task().spec();
        if (!before.provenance().versionOf(token).equals(item.task().subjectVersion())) {
            return Mono.just(Result.denied(run.batch(), item, EditPlanner.STALE));
        }
        Mono<Token> edited = wanted.equals(TokenSpec.of(token))
                ? Mono.just(token)
                : writes.updateToken(current, wanted, run.sender().secret()).map(IssuedToken::token);
        return edited.flatMap(after -> {
            inventory.put(after);
            Change change = change(run.batch(), item, before, after);
            return Recall.lostExpiry(wanted, after)
                    ? recall.revoke(run, item, change)
                    : Mono.just(Result.of(item.in(Item.State.SUCCEEDED, null), change));
        });
    }

    private static Change change(Batch batch, Item item, Known before, Token after) {
        Provenance provenance =
                before.provenance().annotated(item.task().owner(), item.task().note());
        return new Change(before, new Known(after, provenance), batch.runBy(), batch.reason());
    }
}
