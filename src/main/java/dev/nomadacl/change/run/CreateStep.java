package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.change.Throttle;
import dev.nomadacl.change.ledger.Change;
import dev.nomadacl.change.ledger.Holds;
import dev.nomadacl.change.ledger.Key;
import dev.nomadacl.change.ledger.Known;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.change.plan.EditPlanner;
import dev.nomadacl.change.plan.Task;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadWrites;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Makes a token, for a creation or as the first half of a rotation. */
@Component
final class CreateStep implements Step {
    private final NomadWrites nomad;
    private final Throttle throttle;
    private final Inventory inventory;
    private final Ledger ledger;
    private final Holds holds;
    private final Results results;
    private final Doubts doubts;
    private final FreshSecrets secrets;
    private final Recall recall;

    CreateStep(
            NomadWrites nomad,
            Throttle throttle,
            Inventory inventory,
            Ledger ledger,
            Holds holds,
            Results results,
            Doubts doubts,
            FreshSecrets secrets,
            Recall recall) {
        this.nomad = nomad;
        this.throttle = throttle;
        this.inventory = inventory;
        this.ledger = ledger;
        this.holds = holds;
        this.results = results;
        this.doubts = doubts;
        this.secrets = secrets;
        this.recall = recall;
    }

    @Override
    public Mono<Result> send(Run run, Item item) {
        String why = whyNotReplace(item.task());
        if (why != null) {
            return Mono.just(Result.denied(run.batch(), item, why));
        }
        return Step.paced(throttle, run, item, () -> create(run, item))
                .flatMap(token -> checked(run, item, token))
                .defaultIfEmpty(Result.notSent(item))
                .onErrorResume(NomadException.class, failure -> Step.afterFailure(run, item, failure));
    }

    /** The result of an item whose token exists, whether Nomad returned it or it was found later. */
    static Result made(Batch batch, Item item, Token token, boolean adopted) {
        String replaced = item.task().subject();
        boolean revokesNext = replaced != null && !batch.hasOverlap();
        Item after = item.having(token.id(), adopted).in(revokesNext ? Item.State.PENDING : Item.State.SUCCEEDED, null);
        List<Entry> lineage = replaced == null
                ? List.of()
                : List.of(
                        Result.eventAbout(batch, item.task(), Outcome.SUCCESS).with(Map.of("replacedBy", token.id())));
        return new Result(after, List.of(creation(batch, item.task(), token, replaced)), lineage);
    }

    static Change creation(Batch batch, Task task, Token token, @Nullable String replaced) {
        Actor actor = requireNonNullElse(batch.runBy().actor(), new Actor(null, null, null));
        Provenance provenance =
                new Provenance(batch.id(), actor.accessorId(), actor.name(), replaced, task.owner(), task.note());
        return new Change(null, new Known(token, provenance), batch.runBy(), batch.reason());
    }

    /** The token is claimed, or the doubt noted, before the throttle counts the call as over: settling relies on that. */
    private Mono<Token> create(Run run, Item item) {
        Key name = new Key(Kind.TOKEN, item.task().spec().name());
        long afterIndex = run.batch().afterIndex(item.task().spec().region());
        holds.expect(name, afterIndex);
        return nomad.createToken(item.task().spec(), run.sender().secret())
                .map(issued -> {
                    results.claim(run.batch().id(), item, issued.token());
                    secrets.keep(issued);
                    return inventory.share(issued.token());
                })
                .doOnError(NomadException.class, failure -> {
                    if (failure.mayHaveApplied()) {
                        doubts.add(Doubt.about(run.batch(), item));
                    }
                })
                .doFinally(signal -> holds.stopExpecting(name, afterIndex));
    }

    private Mono<Result> checked(Run run, Item item, Token token) {
        TokenSpec asked = item.task().spec();
        if (Recall.lostExpiry(asked, token) || !token.roleIds().containsAll(asked.roleIds())) {
            return recall.revoke(run, item, creation(run.batch(), item.task(), token, null));
        }
        return Mono.just(made(run.batch(), item, token, false));
    }

    private @Nullable String whyNotReplace(Task task) {
        String subject = task.subject();
        if (subject == null) {
            return null;
        }
        Token original = inventory.token(subject);
        if (original == null || original.expiredAt(Instant.now())) {
            return "The token has been revoked or has expired since the preview, so it is not replaced.";
        }
        return ledger.provenance(subject).versionOf(original).equals(task.subjectVersion()) ? null : EditPlanner.STALE;
    }
}
