package dev.nomadacl.change.run;

import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.change.ledger.Change;
import dev.nomadacl.change.ledger.Holds;
import dev.nomadacl.change.ledger.Key;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.store.Sql;
import java.util.List;
import org.springframework.stereotype.Component;

/** Stores results: the item, the batch's counts, the ledger and the log move together or not at all. */
@Component
final class Results {
    /** Who holds an item's tokens. */
    private record Holder(String batchId, int position) {}

    private final Ledger ledger;
    private final AuditLog log;
    private final Holds holds;
    private final Inventory inventory;

    Results(Ledger ledger, AuditLog log, Holds holds, Inventory inventory) {
        this.inventory = inventory;
        this.ledger = ledger;
        this.log = log;
        this.holds = holds;
    }

    /**
     * Holds the item's tokens until its result is stored. False if someone else is changing one of them, or if a batch
     * may be about to claim the subject, whose creation has to be recorded first.
     */
    boolean hold(String batchId, Item item) {
        String accessor = item.task().subject();
        Token subject = accessor == null ? null : inventory.token(accessor);
        return (subject == null || !ledger.awaitsClaim(subject))
                && holds.take(new Holder(batchId, item.position()), item.keys());
    }

    /** Holds a token that the item has just made, which nobody else can have. */
    void claim(String batchId, Item item, Token made) {
        holds.take(new Holder(batchId, item.position()), List.of(Key.of(made)));
    }

    void store(Sql sql, String batchId, List<Result> results) {
        if (results.isEmpty()) {
            return;
        }
        List<Item> items = results.stream().map(Result::item).toList();
        List<Change> changes =
                results.stream().flatMap(result -> result.changes().stream()).toList();
        ItemTable.update(sql, batchId, items);
        BatchTable.count(sql, batchId, items);
        ledger.record(sql, changes);
        log.append(
                sql,
                results.stream().flatMap(result -> result.events().stream()).toList());
        sql.afterCommit(() -> results.forEach(result -> release(batchId, result)));
    }

    private void release(String batchId, Result result) {
        Holder holder = new Holder(batchId, result.item().position());
        holds.release(holder, result.item().keys());
        holds.release(
                holder,
                result.changes().stream().map(change -> Key.of(change.object())).toList());
    }
}
