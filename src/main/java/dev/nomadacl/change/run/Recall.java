package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Failure;
import dev.nomadacl.change.Guards;
import dev.nomadacl.change.ledger.Change;
import dev.nomadacl.change.ledger.Known;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadWrites;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import java.time.Duration;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Takes back a token that Nomad did not make or keep as it was asked to, and stops the batch before it makes more. */
@Component
final class Recall {
    private static final String WHY = "Nomad returned the token without the expiry or the roles that were asked for";

    private final NomadWrites nomad;
    private final Inventory inventory;
    private final Guards guards;

    Recall(NomadWrites nomad, Inventory inventory, Guards guards) {
        this.nomad = nomad;
        this.inventory = inventory;
        this.guards = guards;
    }

    static boolean lostExpiry(TokenSpec asked, Token returned) {
        return asked.lifetime() != null && returned.expiresAt() == null;
    }

    /** @param change the creation or edit that went wrong */
    Mono<Result> revoke(Run run, Item item, Change change) {
        run.stop(Batch.State.INTERRUPTED, WHY + ".");
        Batch batch = run.batch();
        Known token = requireNonNull(change.after());
        String accessor = token.object().id();
        Item left = change.before() == null ? item.having(accessor, false) : item;
        Result stillThere = Result.unknown(batch, left, WHY + ", and it could not be revoked. Revoke it now.")
                .with(change);
        if (guards.whyNotRevoke(accessor, run.sender().accessor()) != null) {
            return Mono.just(stillThere);
        }
        return nomad.deleteToken((Token) token.object(), run.sender().secret())
                .onErrorReturn(NomadException.because(NomadException.Cause.MISSING), Long.MAX_VALUE)
                .retryWhen(Retry.backoff(8, Duration.ofMillis(100))
                        .filter(NomadException.because(NomadException.Cause.DENIED)
                                .negate()))
                .map(index -> {
                    inventory.remove(token.object(), index);
                    return Result.failed(batch, item, Failure.of(WHY + ", so it was revoked."))
                            .with(change, new Change(token, null, batch.runBy(), WHY + "."));
                })
                .onErrorReturn(stillThere);
    }
}
