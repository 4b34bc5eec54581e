package dev.nomadacl.token;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.change.plan.Federation;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.web.BadInput;
import java.util.List;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Finds the token behind a leaked secret. The secret goes to Nomad in a header, and is not kept. */
@Component
final class SecretLookup {
    private final Federation federation;
    private final AuditLog log;
    private final Descriptions descriptions;
    private final Inventory inventory;

    SecretLookup(Federation federation, AuditLog log, Descriptions descriptions, Inventory inventory) {
        this.federation = federation;
        this.log = log;
        this.descriptions = descriptions;
        this.inventory = inventory;
    }

    /** What was pasted may be a whole line, such as {@code export NOMAD_TOKEN=…}. */
    Mono<Token> whose(String pasted, Caller caller) {
        List<String> uuids = Uuids.in(pasted).stream().distinct().toList();
        if (uuids.size() != 1) {
            return Mono.error(
                    new BadInput("secret", "Paste one secret. It is a UUID: 36 characters, with four dashes."));
        }
        if (inventory.token(uuids.get(0)) != null) {
            return Mono.error(new BadInput("secret", "That is an accessor, not a secret. Search the tokens for it."));
        }
        Attribution by = Attribution.to(caller);
        String unknown = federation
                .staleness()
                .map(stale -> stale + " No other has a valid token with this secret. Look again when it is back.")
                .orElse(
                        "No valid token has this secret. It has been revoked, has expired, or belongs to another cluster.");
        return federation
                .whose(new Secret(uuids.get(0)))
                .delayUntil(
                        token -> log.record(Entry.success("token.lookup", by).on(descriptions.targetOf(token))))
                .switchIfEmpty(
                        log.record(Entry.of("token.lookup", Outcome.FAILURE, by).failing(Failure.of(unknown)))
                                .then(Mono.error(Refused.missing(unknown))))
                .contextWrite(by.asContext());
    }
}
