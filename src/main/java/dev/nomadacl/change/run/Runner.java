package dev.nomadacl.change.run;

import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.ReadOnly;
import dev.nomadacl.change.plan.Action;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.retry.Retry;

/** Drives batches to their end, independently of any request: clear some items, send, store, settle, and again. */
@Component
final class Runner {
    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);
    private static final Duration BETWEEN_ROUNDS = Duration.ofMillis(20);

    /** Gives a request that is still on its way the time to land, so that it is adopted rather than surplus. */
    private static final Duration BEFORE_SETTLING = Duration.ofSeconds(1);

    private static final Retry WHILE_NOMAD_FAILS = Retry.backoff(Long.MAX_VALUE, Duration.ofMillis(200))
            .maxBackoff(Duration.ofSeconds(2))
            .filter(NomadException.class::isInstance);

    private final Store store;
    private final AuditLog log;
    private final InventorySync sync;
    private final Results results;
    private final Settler settler;
    private final CreateStep create;
    private final RevokeStep revoke;
    private final EditStep edit;
    private final ReadOnly readOnly;
    private final Map<String, Run> runs = new ConcurrentHashMap<>();

    Runner(
            Store store,
            AuditLog log,
            InventorySync sync,
            Results results,
            Settler settler,
            CreateStep create,
            RevokeStep revoke,
            EditStep edit,
            ReadOnly readOnly) {
        this.store = store;
        this.log = log;
        this.sync = sync;
        this.results = results;
        this.settler = settler;
        this.create = create;
        this.revoke = revoke;
        this.edit = edit;
        store.busyWhile(() -> !runs.isEmpty());
        this.readOnly = readOnly;
    }

    /**
     * Starts the run when the transaction that set its batch running has committed. Its first call still waits for the
     * disk: clearing an item is a later write, and the writer keeps to the order.
     */
    Run startAfter(Sql sql, Batch batch, Secret secret) {
        Run run = new Run(batch, secret);
        sql.afterCommit(() -> start(run));
        return run;
    }

    void start(Run run) {
        // A scheduled batch that is picked up at a start was let through before the switch was set.
        Optional.ofNullable(readOnly.why(Kind.TOKEN)).ifPresent(why -> run.stop(Batch.State.INTERRUPTED, why));
        runs.put(run.batch().id(), run);
        Mono.defer(() -> round(run))
                .repeatWhen(rounds -> rounds.delayElements(BETWEEN_ROUNDS))
                .takeUntil(pending -> pending == 0 || run.stopped() != null)
                .then(store.writeEventually(sql -> end(sql, run)))
                .contextWrite(run.batch().runBy().asContext())
                .subscribeOn(Schedulers.parallel())
                .subscribe(run.ended()::tryEmitValue, error -> {
                    LOG.error(
                            "Batch {} hit a fault in the console. The next start settles it.",
                            run.batch().id(),
                            error);
                    run.ended().tryEmitError(error);
                });
    }

    @Nullable
    Run find(String batchId) {
        return runs.get(batchId);
    }

    Collection<Run> all() {
        return runs.values();
    }

    /** Gives the number of items that are left. */
    private Mono<Integer> round(Run run) {
        String id = run.batch().id();
        return catchUp(run)
                .then(new Pass(store, results, run).sendEach(item -> send(run, item)))
                .then(store.readEventually(sql -> ItemTable.inState(sql, id, Item.State.SENDING)))
                .flatMap(doubtful -> doubtful.isEmpty() ? Mono.empty() : settle(run.batch(), doubtful))
                .then(store.readEventually(
                        sql -> BatchTable.get(sql, id).counts().pending()));
    }

    /** Steps that act on existing tokens judge them by the inventory. */
    private Mono<Void> catchUp(Run run) {
        return Mono.defer(() -> run.batch().action() == Action.CREATE || run.stopped() != null
                        ? Mono.empty()
                        : sync.catchUp(Kind.TOKEN))
                .retryWhen(WHILE_NOMAD_FAILS);
    }

    /** A fault of the console's own stops the batch, and leaves the item to be settled like any with no clear answer. */
    private Mono<Result> send(Run run, Item item) {
        return Mono.defer(() -> run.maySend(item)
                        ? stepFor(run.batch(), item).send(run, item)
                        : Mono.just(Result.notSent(item)))
                .onErrorResume(fault -> {
                    LOG.error("Batch {} hit a fault in the console", run.batch().id(), fault);
                    run.stop(
                            Batch.State.INTERRUPTED,
                            "The console hit a fault of its own. The process log has the cause.");
                    return Mono.empty();
                });
    }

    private Step stepFor(Batch batch, Item item) {
        if (awaitsToken(batch, item)) {
            return create;
        }
        return batch.action() == Action.EDIT ? edit : revoke;
    }

    static boolean awaitsToken(Batch batch, Item item) {
        return batch.action().makesTokens() && item.made() == null;
    }

    private Mono<Void> settle(Batch batch, List<Item> doubtful) {
        List<Item> creates =
                doubtful.stream().filter(item -> awaitsToken(batch, item)).toList();
        List<Item> others =
                doubtful.stream().filter(item -> !awaitsToken(batch, item)).toList();
        return Mono.delay(BEFORE_SETTLING)
                .then(Mono.defer(() -> creates.isEmpty() ? Mono.empty() : settler.settle(batch, creates))
                        .retryWhen(WHILE_NOMAD_FAILS))
                .then(others.isEmpty() ? Mono.empty() : settleByInventory(batch, others));
    }

    private Mono<Void> settleByInventory(Batch batch, List<Item> items) {
        return sync.catchUp(Kind.TOKEN)
                .retryWhen(WHILE_NOMAD_FAILS)
                .then(Mono.fromSupplier(
                        () -> items.stream().map(item -> lookAt(batch, item)).toList()))
                .flatMap(settled -> store.runEventually(sql -> results.store(sql, batch.id(), settled)));
    }

    /** After a crash two batches may both have been sending for one token. Only its holder records what happened. */
    private Result lookAt(Batch batch, Item item) {
        if (!results.hold(batch.id(), item)) {
            return Result.notSent(item);
        }
        return batch.action() == Action.EDIT ? edit.settle(batch, item) : revoke.settle(batch, item);
    }

    private Batch end(Sql sql, Run run) {
        String id = run.batch().id();
        Batch.Counts counts = BatchTable.get(sql, id).counts();
        Run.Stop stop = run.stopped();
        if (stop == null || counts.pending() == 0) {
            stop = new Run.Stop(Batch.State.DONE, null);
        }
        if (stop.state() == Batch.State.RUNNING) {
            // A scheduled batch is only put down at shutdown, and the next start picks it up.
            return BatchTable.get(sql, id);
        }
        BatchTable.end(sql, id, stop.state(), stop.why());
        Outcome outcome = counts.unknown() > 0
                ? Outcome.UNKNOWN
                : counts.succeeded() == counts.total() ? Outcome.SUCCESS : Outcome.FAILURE;
        Entry finish = Entry.of("batch.finish", outcome, run.batch().runBy())
                .on(Target.batch(id))
                .with(Map.of("state", stop.state(), "counts", counts));
        log.append(sql, List.of(stop.why() == null ? finish : finish.failing(Failure.of(stop.why()))));
        sql.afterCommit(() -> runs.remove(id, run));
        return BatchTable.get(sql, id);
    }
}
