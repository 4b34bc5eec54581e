package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.Throttle;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.IssuedToken;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadReads;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The only place that hands out secrets: those of a batch, to an operator, for a day, and on record. */
@Component
public final class BatchSecrets {
    private static final int PARALLEL_READS = 32;

    /** @param secretId null if the token is gone, which the reason then says */
    public record Row(
            String name,
            String accessorId,
            @Nullable String secretId,
            @Nullable Instant expiresAt,
            @Nullable String reason) {
        @Override
        public String toString() {
            return "The secret of " + accessorId;
        }
    }

    private final Store store;
    private final AuditLog log;
    private final NomadReads nomad;
    private final Throttle throttle;
    private final Inventory inventory;
    private final InventorySync sync;
    private final FreshSecrets fresh;
    private final Downloads downloads;

    BatchSecrets(
            Store store,
            AuditLog log,
            NomadReads nomad,
            Throttle throttle,
            Inventory inventory,
            InventorySync sync,
            FreshSecrets fresh,
            Downloads downloads) {
        this.store = store;
        this.log = log;
        this.nomad = nomad;
        this.throttle = throttle;
        this.inventory = inventory;
        this.sync = sync;
        this.fresh = fresh;
        this.downloads = downloads;
    }

    /** All rows are gathered before any is given, so a download is whole or it fails, and starts no overlap if it fails. */
    public Mono<List<Row>> handOut(String id, Sender sender) {
        return sync.catchUp(Kind.TOKEN)
                .then(store.read(sql -> {
                    checkOffered(BatchTable.get(sql, id));
                    return ItemTable.made(
                            sql,
                            id,
                            accessor -> Optional.ofNullable(inventory.token(accessor))
                                    .map(Token::name));
                }))
                .flatMap(items -> Flux.fromIterable(items)
                        .flatMapSequential(item -> row(item, sender), PARALLEL_READS)
                        .collectList()
                        .flatMap(rows -> store.run(sql -> record(sql, id, items, rows, sender))
                                .thenReturn(rows)))
                .contextWrite(sender.by().asContext());
    }

    private static void checkOffered(Batch batch) {
        if (!batch.action().makesTokens()) {
            throw Refused.conflict("This batch made no tokens, so it has no secrets.");
        }
        if (batch.running()) {
            throw Refused.conflict("This batch is still running. Its secrets can be downloaded when it has ended.");
        }
        if (!batch.offersSecrets()) {
            throw Refused.conflict(
                    "A batch's secrets can be downloaded for 24 hours, which have passed. Rotate the tokens to get new ones.");
        }
    }

    private Mono<Row> row(ItemTable.Made item, Sender sender) {
        String accessor = item.accessor();
        Token token = inventory.token(accessor);
        Row gone = new Row(
                item.name(),
                accessor,
                null,
                null,
                "The token is gone: it was revoked, or it expired and was collected.");
        if (token == null) {
            return Mono.just(gone);
        }
        String reason = item.state() == Item.State.SURPLUS
                ? "Surplus: a late copy that was not asked for."
                : token.expiredAt(Instant.now()) ? "The token has expired." : null;
        return Mono.justOrEmpty(fresh.of(accessor))
                .switchIfEmpty(throttle.shared(() -> nomad.in(token.region()).token(accessor, sender.secret()))
                        .map(IssuedToken::secret))
                .map(secret -> new Row(token.name(), accessor, secret.reveal(), token.expiresAt(), reason))
                .defaultIfEmpty(gone);
    }

    private void record(Sql sql, String id, List<ItemTable.Made> items, List<Row> rows, Sender sender) {
        Batch batch = BatchTable.get(sql, id);
        long count = rows.stream().filter(row -> row.secretId() != null).count();
        Attribution by = sender.by().inBatch(id);
        log.append(
                sql,
                List.of(Entry.success("batch.secrets", by).on(Target.batch(id)).with(Map.of("secrets", count))));
        downloads.add(sql, id, requireNonNull(by.actor()));
        if (batch.hasOverlap() && !batch.overlapCancelled()) {
            Instant due = Instant.now().plus(requireNonNull(batch.overlap()));
            int scheduled = OverlapTable.schedule(
                    sql,
                    id,
                    items.stream()
                            .filter(item -> item.state() == Item.State.SUCCEEDED)
                            .map(ItemTable.Made::position)
                            .toList(),
                    due);
            if (scheduled > 0) {
                log.append(
                        sql,
                        List.of(Entry.success("batch.schedule", by)
                                .on(Target.batch(id))
                                .with(Map.of("revocations", scheduled, "dueAt", due))));
            }
        }
    }
}
