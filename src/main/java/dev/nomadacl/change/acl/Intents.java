package dev.nomadacl.change.acl;

import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Masking;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.change.ledger.Change;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.change.ledger.Known;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import dev.nomadacl.text.Json;
import dev.nomadacl.text.Uuids;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Stores each write's attempt with its intent, and its outcome in place of that intent, so that every attempt gets one outcome. */
@Component
public final class Intents {
    private final Store store;
    private final AuditLog log;
    private final Ledger ledger;
    private final Inventory inventory;
    private final Masking masking;

    Intents(Store store, AuditLog log, Ledger ledger, Inventory inventory, Masking masking) {
        this.store = store;
        this.log = log;
        this.ledger = ledger;
        this.inventory = inventory;
        this.masking = masking;
    }

    /** Settles what a stopped console left open. Call once the ledger is read, and before anything counts as outside. */
    public Mono<Void> recover() {
        return store.read(sql -> sql.list(
                        "select intent from acl_intent", (row, number) -> Json.read(row.getString(1), Intent.class)))
                .flatMapIterable(intents -> intents)
                .concatMap(this::settle)
                .then();
    }

    Mono<Void> open(Intent intent, Proposal proposal) {
        JsonNode wanted = stateOf(proposal.after());
        if (wanted instanceof ObjectNode state && !proposal.newSecrets().isEmpty()) {
            state.set("newSecrets", Json.MAPPER.valueToTree(proposal.replacedSecrets()));
        }
        Entry attempt = intent.event(Outcome.ATTEMPT).changing(stateOf(proposal.before()), wanted);
        // The name is the object's address, and is known to be no secret.
        String stored = Uuids.maskJson(
                Json.write(intent),
                uuid -> intent.name().toLowerCase(Locale.ROOT).contains(uuid) || masking.isKnownId(uuid));
        return store.run(sql -> {
            log.append(sql, List.of(attempt));
            sql.update(
                    "insert into acl_intent (operation_id, intent) values (?, ?)",
                    intent.by().operationId(),
                    stored);
        });
    }

    Mono<Void> succeeded(Intent intent, @Nullable AclObject before, @Nullable AclObject after) {
        Change change = new Change(known(before), known(after), intent.by(), intent.reason());
        return close(intent, sql -> ledger.record(sql, List.of(change)));
    }

    Mono<Void> ended(Intent intent, Outcome outcome, Failure failure) {
        return close(
                intent, sql -> log.append(sql, List.of(intent.event(outcome).failing(failure))));
    }

    /** The object as the log last described it. */
    Optional<AclObject> onRecord(Intent intent) {
        return ledger.all(intent.kind()).stream()
                .map(Known::object)
                .filter(intent::isAbout)
                .findFirst();
    }

    private Mono<Void> settle(Intent intent) {
        Optional<AclObject> before = onRecord(intent);
        Optional<AclObject> now =
                inventory.all(intent.kind()).filter(intent::isAbout).findFirst();
        return intent.isMetBy(now) && !intent.isMetBy(before)
                ? succeeded(intent, before.orElse(null), now.orElse(null))
                : ended(
                        intent,
                        Outcome.UNKNOWN,
                        Failure.of(
                                "The console stopped before it saw the outcome, and Nomad does not show the change."));
    }

    private Mono<Void> close(Intent intent, Consumer<Sql> outcome) {
        return store.runEventually(sql -> {
            if (sql.update(
                            "delete from acl_intent where operation_id = ?",
                            intent.by().operationId())
                    > 0) {
                outcome.accept(sql);
            }
        });
    }

    private static @Nullable Known known(@Nullable AclObject object) {
        return object == null ? null : new Known(object, Provenance.NONE);
    }

    private static @Nullable JsonNode stateOf(@Nullable AclObject object) {
        return object == null ? null : Descriptions.stateOf(object);
    }
}
