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
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Drives batches to their end, independently of any request: clear some items, send, store, settle, and again. */
@Component
final class Runner {
    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);
    private static final Duration BETWEEN_ROUNDS = Duration.ofMillis(20);

    private final Store store;
    private final AuditLog log;
    private final InventorySync sync;
    private final Reach reach;
    private final Results results;
    private final Settling settling;
    private final CreateStep create;
    private final RevokeStep revoke;
    private final EditStep edit;
    private final ReadOnly readOnly;
    private final Map<String, Run> runs = new ConcurrentHashMap<>();

    Runner(
            Store store,
            AuditLog log,
            InventorySync sync,
            Reach reach,
            Results results,
            Settling settling,
            CreateStep create,
            RevokeStep revoke,
            EditStep edit,
            ReadOnly readOnly) {
        this.store = store;
        this.log = log;
        this.sync = sync;
        this.reach = reach;
        this.results = results;
        this.settling = settling;
        this.create = create;
        this.revoke = revoke;
        this.edit = edit;
        store.busyWhile(() -> runs.values().stream().anyMatch(run -> run.waitsFor() == null));
        this.readOnly = readOnly;
    }

    /**
     * Starts the run when the transaction that set its batch running has committed. Its first call still waits for the
     * disk: clearing an item is a later write, and the writer keeps to the order.
     */
    Run startAfter(Sql sql, Batch batch, Secret secret) {
        Run run = prepare(batch, secret);
        sql.afterCommit(() -> start(run));
        return run;
    }

    Run prepare(Batch batch, Secret secret) {
        return new Run(batch, secret, reach);
    }

    void start(Run run) {
        // A scheduled batch that is picked up at a start was let through before the switch was set.
        Optional.ofNullable(readOnly.why(Kind.TOKEN)).ifPresent(why -> run.stop(Batch.State.INTERRUPTED, why));
        runs.put(run.batch().id(), run);
        Mono.defer(() -> round(run))
                .repeatWhen(rounds -> rounds.delayElements(BETWEEN_ROUNDS))
                .takeUntil(over -> over)
                .then(store.writeEventually(sql -> end(sql, run)))
                .contextWrite(run.batch().runBy().asContext())
                .subscribeOn(Schedulers.parallel())
                .subscribe(run.ended()::tryEmitValue, error -> {
                    LOG.error(
                            "Batch {} hit a fault in the console. The next start settles it.",
                            run.batch().id(),
                            error);
                    runs.remove(run.batch().id(), run);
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

    /** Gives whether the run is over. It never is while an item is unsettled, even if it has been stopped. */
    private Mono<Boolean> round(Run run) {
        String id = run.batch().id();
        Pass pass = new Pass(store, results, reach, run);
        return catchUp(run)
                .then(pass.sendEach(item -> send(run, item)))
                .then(store.readEventually(sql -> ItemTable.inState(sql, id, Item.State.SENDING)))
                .flatMap(doubtful -> settling.settle(run.batch(), doubtful))
                .flatMap(unsettledIn -> store.readEventually(
                                sql -> BatchTable.get(sql, id).counts().pending())
                        .flatMap(pending -> {
                            BooleanSupplier over =
                                    () -> pending == 0 || (run.stopped() != null && unsettledIn.isEmpty());
                            return over.getAsBoolean()
                                    ? Mono.just(true)
                                    : pauseFor(run, pass, unsettledIn, over).thenReturn(false);
                        }));
    }

    /** When all that is left is in stale regions, another round would only write the same again. */
    private static Mono<Void> pauseFor(Run run, Pass pass, Set<String> unsettledIn, BooleanSupplier over) {
        Set<String> awaited = new TreeSet<>(unsettledIn);
        awaited.addAll(pass.awaited());
        return awaited.isEmpty() || pass.foundWork() ? Mono.empty() : run.waitFor(awaited, over);
    }

    /** Steps that act on existing tokens judge them by the inventory. */
    private Mono<Void> catchUp(Run run) {
        return Mono.defer(() -> run.batch().action() == Action.CREATE || run.stopped() != null
                        ? Mono.empty()
                        : sync.catchUp(Kind.TOKEN))
                .retryWhen(Settling.WHILE_NOMAD_FAILS);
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
        if ((awaitsToken(batch, item) || batch.action() == Action.EDIT)
                && reach.isRetired(reach.regionOf(item.task().spec()))) {
            return (run, same) -> Mono.just(Result.failed(batch, item, Failure.of("Its region has been retired.")));
        }
        if (awaitsToken(batch, item)) {
            return create;
        }
        return batch.action() == Action.EDIT ? edit : revoke;
    }

    static boolean awaitsToken(Batch batch, Item item) {
        return batch.action().makesTokens() && item.made() == null;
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
